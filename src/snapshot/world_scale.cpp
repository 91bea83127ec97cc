#include "snapshot/world_scale.hpp"

#include "snapshot/queries.hpp"

namespace tessera {
namespace {

// In metres.
constexpr float subject_distance = 12;  // Where a camera's focus is taken to be.
constexpr float smallest_world = 4;     // A scene of smaller radius is a model of a larger one.
constexpr float largest_world = 400;    // A larger one may be in other units.
constexpr float eye_height = 2;

float judge_world(const DrawItems& items, const Camera& camera) {
    const float radius = items.bounds.radius();
    if (radius < smallest_world) return radius / smallest_world;
    if (radius < largest_world) return 1;

    // A wide landscape and a room in millimetres differ in how near their surfaces come to the camera.
    float nearest = radius;
    for (const glm::vec3 direction : {glm::vec3(0, -1, 0), camera.forward()}) {
        if (const auto hit = first_hit(items, camera.position, direction)) nearest = std::min(nearest, hit->distance);
    }
    return std::clamp(nearest / eye_height, 1.0f, radius / subject_distance);
}

}  // namespace

float WorldScale::update(const DrawItems& items, const Camera& camera) {
    const float size = camera.focus > 0 ? camera.focus : items.bounds.radius();
    if (size > 0 && (size > 2 * judged_at_ || 2 * size < judged_at_)) {
        judged_at_ = size;
        scale_ = camera.focus > 0 ? camera.focus / subject_distance : judge_world(items, camera);
    }
    return scale_;
}

}  // namespace tessera
