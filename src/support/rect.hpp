#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace tessera {

/// Pixels from `min` up to, but not including, `max`.
struct Rect {
    glm::ivec2 min{0};
    glm::ivec2 max{0};

    [[nodiscard]] glm::ivec2 size() const { return max - min; }
    [[nodiscard]] bool empty() const { return max.x <= min.x || max.y <= min.y; }
    [[nodiscard]] Rect grown(int border) const { return {min - border, max + border}; }
    [[nodiscard]] Rect moved(glm::ivec2 offset) const { return {min + offset, max + offset}; }
    [[nodiscard]] Rect clipped(const Rect& to) const { return {glm::max(min, to.min), glm::min(max, to.max)}; }
    [[nodiscard]] Rect joined(const Rect& other) const {
        if (other.empty()) return *this;
        return empty() ? other : Rect{glm::min(min, other.min), glm::max(max, other.max)};
    }
    [[nodiscard]] bool contains(const Rect& other) const { return clipped(other) == other; }
    bool operator==(const Rect&) const = default;
};

}  // namespace tessera
