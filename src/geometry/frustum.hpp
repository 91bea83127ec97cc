#pragma once

#include <array>
#include <glm/gtc/matrix_access.hpp>

#include "geometry/math.hpp"
#include "support/rect.hpp"

namespace tessera {

/// Where a picture is taken from. Positions are made relative to `origin` before any rotation, which keeps
/// precision far from the world's origin. Clip Y points down, and a greater depth is nearer.
struct Viewpoint {
    glm::vec3 origin{0};
    glm::mat4 clip_from_relative{1};
};

/// Depth is `near_clip` divided by the distance along the axis. `axes` are right, down and forward;
/// `slopes` are the tangents of the half angles.
inline Viewpoint perspective(glm::vec3 origin, const glm::mat3& axes, glm::vec2 slopes, float near_clip) {
    return {origin, glm::transpose(glm::mat4(glm::vec4(axes[0] / slopes.x, 0), glm::vec4(axes[1] / slopes.y, 0),
                                             glm::vec4(0, 0, 0, near_clip), glm::vec4(axes[2], 0)))};
}

/// `pixel_from_world` gives pixels right and down, and then a depth that runs from -0.5 to 0.5 across the scene.
/// `origin` lies at `origin_pixel` of a picture of `size`.
inline Viewpoint parallel(glm::dvec3 origin, const glm::dmat3& pixel_from_world, glm::dvec2 origin_pixel,
                          glm::ivec2 size) {
    const glm::vec3 rounded(origin);
    const glm::dvec3 scale(2.0 / glm::dvec2(size), 1);
    glm::dmat4 matrix(
        glm::dmat3(pixel_from_world[0] * scale, pixel_from_world[1] * scale, pixel_from_world[2] * scale));
    matrix[3] = {(glm::dvec3(origin_pixel, 0.5) + pixel_from_world * (glm::dvec3(rounded) - origin)) * scale -
                     glm::dvec3(1, 1, 0),
                 1};
    return {rounded, matrix};
}

/// The four sides of what a viewpoint sees, for culling.
class Frustum {
public:
    /// Through `area` of a picture of `size` pixels.
    Frustum(const Viewpoint& viewpoint, const Rect& area, glm::ivec2 size) : origin_(viewpoint.origin) {
        const glm::vec2 low = 2.0f * glm::vec2(area.min) / glm::vec2(size) - 1.0f;
        const glm::vec2 high = 2.0f * glm::vec2(area.max) / glm::vec2(size) - 1.0f;
        const auto row = [&](int index) { return glm::row(viewpoint.clip_from_relative, index); };
        planes_ = {row(0) - low.x * row(3), high.x * row(3) - row(0), row(1) - low.y * row(3),
                   high.y * row(3) - row(1)};
    }
    explicit Frustum(const Viewpoint& viewpoint) : Frustum(viewpoint, {{0, 0}, {1, 1}}, {1, 1}) {}

    /// Errs towards true.
    [[nodiscard]] bool reaches(const Bounds& bounds) const {
        const Bounds relative{bounds.min - origin_, bounds.max - origin_};
        return std::ranges::all_of(planes_, [&](const glm::vec4& plane) { return reach(relative, plane) >= 0; });
    }

    /// The same volume, for testing boxes in an object's own space.
    [[nodiscard]] Frustum in_space_of(glm::mat4 world_from_object) const {
        world_from_object[3] -= glm::vec4(origin_, 0);
        Frustum local = *this;
        local.origin_ = glm::vec3(0);
        for (glm::vec4& plane : local.planes_) plane = plane * world_from_object;
        return local;
    }

private:
    glm::vec3 origin_;
    std::array<glm::vec4, 4> planes_{};  // Relative to the origin; the inside is positive.
};

}  // namespace tessera
