// World space is glTF's: right-handed, Y up, in metres. A model's front faces +Z.
#pragma once

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace tessera {

/// Scales, then rotates, then translates.
struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    bool operator==(const Transform&) const = default;
};

/// An axis-aligned box, empty until it includes something.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 center() const { return (min + max) * 0.5f; }
    [[nodiscard]] glm::vec3 half_size() const { return (max - min) * 0.5f; }
    [[nodiscard]] float radius() const { return empty() ? 0 : glm::length(half_size()); }

    /// Bits 0, 1 and 2 of the index choose the greater X, Y and Z.
    [[nodiscard]] glm::vec3 corner(int index) const {
        return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4));
    }

    void include(glm::vec3 point) { include(Bounds{point, point}); }
    void include(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

}  // namespace tessera
