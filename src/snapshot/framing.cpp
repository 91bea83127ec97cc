#include <algorithm>

#include "snapshot/extent.hpp"
#include "snapshot/scene_queries.hpp"

namespace tessera {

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
        *reach = std::max(*reach, static_cast<float>(farthest_shown(*QueriedScene(scene), voxel_from_world(normal))));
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

IsoFraming& IsoFraming::include(const Scene& scene) {
    const std::array<glm::dvec3, 3> measures{{{-1, 1, 0}, {-1, -1, 2}, {-1, -1, -1}}};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 direction = camera(1).unturned(measures[axis]);
        greatest_[axis] = std::max(greatest_[axis], farthest_shown(*QueriedScene(scene), direction));
        least_[axis] = std::min(least_[axis], -farthest_shown(*QueriedScene(scene), -direction));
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
