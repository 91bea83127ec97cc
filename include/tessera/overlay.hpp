#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "tessera/image.hpp"

namespace tessera {

/// Marks for debugging, drawn in order over one frame of any mode, with alpha blending and no depth test.
struct Overlay {
    /// World space, or output pixels from the top left corner with Z ignored.
    enum class Space { world, screen };

    struct Style {
        Pixel color{255, 255, 255, 255};
        Space space = Space::world;
        bool filled = false;  ///< Otherwise an outline one pixel wide.
    };

    /// A line through two points, or a convex polygon.
    struct Mark {
        std::vector<glm::vec3> points;
        Style style;
    };

    void line(glm::vec3 from, glm::vec3 to, const Style& style) { marks.push_back({{from, to}, style}); }
    void triangle(glm::vec3 a, glm::vec3 b, glm::vec3 c, const Style& style) { marks.push_back({{a, b, c}, style}); }
    /// From a corner along two sides.
    void rectangle(glm::vec3 corner, glm::vec3 side, glm::vec3 other_side, const Style& style) {
        marks.push_back({{corner, corner + side, corner + side + other_side, corner + other_side}, style});
    }
    /// In the world it lies level.
    void circle(glm::vec3 center, float radius, const Style& style);

    std::vector<Mark> marks;
};

}  // namespace tessera
