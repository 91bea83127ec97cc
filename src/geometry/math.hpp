#pragma once

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/mat3x3.hpp>
#include <span>

#include "tessera/space.hpp"

namespace tessera {

inline glm::mat4 to_matrix(const Transform& transform) {
    glm::mat4 matrix = glm::scale(glm::mat4_cast(transform.rotation), transform.scale);
    matrix[3] = glm::vec4(transform.translation, 1);
    return matrix;
}

/// The box around a transformed box.
inline Bounds transformed(const Bounds& bounds, const glm::mat4& matrix) {
    const glm::vec3 center(matrix * glm::vec4(bounds.center(), 1));
    const glm::mat3 spread(glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2]));
    const glm::vec3 half = spread * bounds.half_size();
    return {center - half, center + half};
}

/// The greatest value of dot(plane, (point, 1)) in the box.
inline float reach(const Bounds& bounds, glm::vec4 plane) {
    const glm::vec3 normal(plane);
    return glm::dot(normal, bounds.center()) + glm::dot(glm::abs(normal), bounds.half_size()) + plane.w;
}

inline glm::vec3 snapped(glm::vec3 point, float step) { return glm::round(point / step) * step + 0.0f; }  // Never -0.

/// The next of a ladder of sizes, so that a size can change a little without what depends on it changing at all.
inline float round_up_size(float size) { return std::exp2(std::ceil(2 * std::log2(size)) / 2); }

inline int longest_axis(const Bounds& bounds) {
    const glm::vec3 size = bounds.max - bounds.min;
    return size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
}

inline float longest_side(const Bounds& bounds) { return (bounds.max - bounds.min)[longest_axis(bounds)]; }

inline float distance_to(const Bounds& bounds, glm::vec3 point) {
    return glm::distance(point, glm::clamp(point, bounds.min, bounds.max));
}

inline bool all_finite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

/// For vectors, matrices and structs that hold nothing but floats.
template <class Floats>
bool is_finite(const Floats& value) {
    return all_finite({reinterpret_cast<const float*>(&value), sizeof(Floats) / sizeof(float)});
}

}  // namespace tessera
