#include "tessera/iso.hpp"

#include <algorithm>
#include <cmath>

#include "scene/figures.hpp"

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

IsoFraming& IsoFraming::include(const Scene& scene) {
    const std::array<glm::dvec3, 3> measures{{{-1, 1, 0}, {-1, -1, 2}, {-1, -1, -1}}};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 direction = camera(1).unturned(measures[axis]);
        greatest_[axis] = std::max(greatest_[axis], farthest_shown(scene.data(), direction));
        least_[axis] = std::min(least_[axis], -farthest_shown(scene.data(), -direction));
    }
    return *this;
}

IsoFraming& IsoFraming::include(glm::vec3 point) {
    const glm::dvec3 turned = camera(1).turned(voxel_from_world(point));
    const glm::dvec3 measures(iso_project(turned), iso_distance(turned));
    greatest_ = glm::max(greatest_, measures);
    least_ = glm::min(least_, measures);
    return *this;
}

glm::ivec2 IsoFraming::size(double zoom) const {
    // A voxel that is rounded to the grid can stand a whole cell from where it was measured.
    const glm::dvec2 extent = glm::max(glm::dvec2(greatest_ - least_), 0.0) * glm::dvec2(2, 1) * zoom;
    return glm::min(glm::ceil(extent - 1e-3) + 4 * std::max(zoom, 2.0), 1e9);
}

double IsoFraming::zoom(glm::ivec2 size) const {
    double zoom = greatest_zoom;
    while (zoom > small_zooms[0] && glm::any(glm::greaterThan(this->size(zoom), size)))
        zoom = zoom > 1 ? zoom - 1 : zoom / 2;
    return zoom;
}

IsoCamera IsoFraming::camera(double zoom) const {
    IsoCamera camera{.turns = turns_, .zoom = zoom};
    const glm::dvec3 middle = (least_ + greatest_) / 2.0;
    if (std::isfinite(middle.x + middle.y + middle.z)) camera.target = camera.unturned(iso_unproject(middle, middle.z));
    return camera;
}

}  // namespace tessera
