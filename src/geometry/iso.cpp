#include "tessera/iso.hpp"

#include <algorithm>
#include <cmath>

namespace tessera {

bool is_valid_zoom(double zoom) {
    return zoom >= 1 ? zoom <= greatest_zoom && zoom == std::floor(zoom) : std::ranges::count(small_zooms, zoom) > 0;
}

int level_of_detail(double zoom) { return std::clamp(2 - std::ilogb(zoom), 0, 4); }

glm::dvec3 IsoCamera::turned(glm::dvec3 point) const {
    for (int turn = 0; turn < (turns & 3); ++turn) point = {point.y, -point.x, point.z};
    return point;
}

glm::dvec3 IsoCamera::unturned(glm::dvec3 point) const { return IsoCamera{.turns = -(turns & 3)}.turned(point); }

glm::dvec2 IsoCamera::pixels_for(glm::dvec3 step) const { return iso_project(turned(step)) * glm::dvec2(2, -1) * zoom; }

glm::dvec3 IsoCamera::step_for(glm::dvec2 pixels) const {
    const glm::dvec3 step = iso_unproject(pixels / (glm::dvec2(2, -1) * zoom), 0);
    return unturned(iso_depth_shift(step, -step.z));
}

}  // namespace tessera
