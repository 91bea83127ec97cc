#include "pipelines/splat/face_coverage.hpp"

#include <vector>

#include "pipelines/splat/cubemap.shared.h"
#include "tessera/space.hpp"

namespace tessera {
namespace {

/// Directions from the probe. A point, and the direction of one at infinity, are treated alike.
using Fan = std::vector<glm::vec3>;

Fan clipped(const Fan& fan, glm::vec3 inward) {
    Fan kept;
    for (std::size_t index = 0; index < fan.size(); ++index) {
        const glm::vec3 from = fan[index];
        const glm::vec3 to = fan[(index + 1) % fan.size()];
        const float from_side = glm::dot(from, inward);
        const float to_side = glm::dot(to, inward);
        if (from_side >= 0) kept.push_back(from);
        if ((from_side >= 0) != (to_side >= 0)) kept.push_back(glm::mix(from, to, from_side / (from_side - to_side)));
    }
    return kept;
}

}  // namespace

// Any ray that meets the volume crosses one of its six sides, counting the one at infinity.
Rect face_coverage(const ViewVolume& volume, int size) {
    const Fan far_end(volume.edges.begin(), volume.edges.end());
    Fan near_end;
    for (const glm::vec3 edge : far_end) {
        const glm::vec3 corner = volume.apex + edge * volume.start;
        near_end.push_back(corner == glm::vec3(0) ? corner : glm::normalize(corner));
    }
    std::vector<Fan> sides{near_end, far_end};
    for (std::size_t a = 0; a < 4; ++a)
        sides.push_back({near_end[a], near_end[(a + 1) % 4], far_end[(a + 1) % 4], far_end[a]});

    Bounds seen;
    for (Fan& side : sides) {
        for (const glm::vec3 inward :
             {glm::vec3(1, 0, 1), glm::vec3(-1, 0, 1), glm::vec3(0, 1, 1), glm::vec3(0, -1, 1)}) {
            side = clipped(side, inward);
        }
        for (const glm::vec3 ray : side) {
            if (ray.z > 1e-6f) seen.include(glm::vec3(glsl::texel_along(ray, static_cast<float>(size)), 0));
        }
    }
    if (seen.empty()) return {};
    return Rect{glm::floor(seen.min), glm::floor(seen.max) + 1.0f}.clipped({{0, 0}, {size, size}});
}

}  // namespace tessera
