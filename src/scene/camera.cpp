#include "tessera/camera.hpp"

#include "scene/figures.hpp"
#include "tessera/iso.hpp"

namespace tessera {

glm::quat camera_rotation(float yaw, float pitch) {
    return glm::angleAxis(yaw, glm::vec3(0, 1, 0)) * glm::angleAxis(-pitch, glm::vec3(1, 0, 0));
}

Camera look_at(glm::vec3 position, glm::vec3 target) {
    const glm::vec3 back = position - target;
    return {position, camera_rotation(std::atan2(back.x, back.z), std::atan2(back.y, std::hypot(back.x, back.z)))};
}

Framing::Framing(const FramingOptions& options) : options_(options) {
    reach_.fill(-std::numeric_limits<float>::infinity());
}

glm::vec2 Framing::slopes() const {
    return glm::vec2(options_.size) / static_cast<float>(options_.size.y) * std::tan(options_.fov_y / 2) *
           options_.fill;
}

std::array<glm::vec3, 5> Framing::normals() const {
    const glm::vec2 slope = options_.parallel ? glm::vec2(0) : slopes();
    std::array<glm::vec3, 5> all{{{1, 0, slope.x}, {-1, 0, slope.x}, {0, 1, slope.y}, {0, -1, slope.y}, {0, 0, 1}}};
    for (glm::vec3& normal : all) normal = camera_rotation(options_.yaw, options_.pitch) * normal;
    return all;
}

Framing& Framing::include(const Scene& scene) {
    for (auto* reach = reach_.data(); const glm::vec3 normal : normals()) {
        *reach = std::max(*reach, static_cast<float>(farthest_shown(scene.data(), voxel_from_world(normal))));
        ++reach;
    }
    bounds_.include(scene.bounds());
    return *this;
}

Framing& Framing::include(glm::vec3 point) {
    for (auto* reach = reach_.data(); const glm::vec3 normal : normals()) {
        *reach = std::max(*reach, glm::dot(normal, point));
        ++reach;
    }
    bounds_.include(point);
    return *this;
}

// With no height of its own, it zooms when it is moved towards its focus.
Camera Framing::parallel_camera() const {
    const glm::quat rotation = camera_rotation(options_.yaw, options_.pitch);
    const glm::vec2 back = glm::vec2(reach_[0] + reach_[1], reach_[2] + reach_[3]) / (2.0f * slopes());
    const float focus = std::max({back.x, back.y, bounds_.radius() / 1024});
    const float middle = glm::dot(bounds_.center(), rotation * glm::vec3(0, 0, 1));
    return {rotation * glm::vec3((reach_[0] - reach_[1]) / 2, (reach_[2] - reach_[3]) / 2, middle + focus), rotation,
            options_.fov_y, focus};
}

Camera Framing::camera() const {
    Camera camera{.rotation = camera_rotation(options_.yaw, options_.pitch), .fov_y = options_.fov_y, .focus = 1};
    if (bounds_.radius() == 0) return camera;
    if (options_.parallel) return parallel_camera();

    // Each opposite pair of planes, pushed against the subject, meets in a line. The camera stands as far back as the
    // farther line, and well clear of a subject that points straight at it.
    const glm::vec2 back = glm::vec2(reach_[0] + reach_[1], reach_[2] + reach_[3]) / (2.0f * slopes());
    camera.position = camera.rotation * glm::vec3((reach_[0] - reach_[1]) / 2, (reach_[2] - reach_[3]) / 2,
                                                  std::max({back.x, back.y, reach_[4] + bounds_.radius() / 4}));
    camera.focus = std::max(glm::dot(bounds_.center() - camera.position, camera.forward()), bounds_.radius() / 4);
    return camera;
}

}  // namespace tessera
