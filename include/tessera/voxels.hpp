// Positions and sizes here are in voxel space (iso.hpp), about their node.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <string>

#include "tessera/image.hpp"

namespace tessera {

struct Voxel {
    /// It fills the unit cube from here. Voxels at whole numbers are much the cheapest to draw.
    glm::vec3 position{0};
    Pixel color{255, 255, 255, 255};  ///< Alpha 0 switches it off, and any other below 255 makes it glass.
    std::uint8_t glow = 0;            ///< At 255, no face of it is shaded.
    std::uint16_t joint = 0;          ///< Into its node's Skin, if that has one.
};

/// A solid given by a distance function, centred on its node. Nodes are its joints.
struct Shape {
    enum class Kind {
        box,
        sphere,    ///< `size.x` is its diameter.
        cylinder,  ///< Upright; `size.x` is its diameter.
        ellipsoid,
        wing,         ///< A plate that narrows to half its width towards +Y, where it rises by `bend`.
        prism,        ///< A ramp that falls towards +X.
        tapered_box,  ///< Its top is `taper` times as wide as its base.
        custom,       ///< `glsl`, cut off at `size`.
    };

    Kind kind = Kind::box;
    glm::vec3 size{8};
    Pixel color{255, 255, 255, 255};
    float bend = 2;      ///< Voxels.
    float taper = 0.5f;  ///< From 0 to 1.
    float cutaway = 0;   ///< The share of its height that is cut off the top, which opens a hollow shape.
    /// Defines `float distance_to_shape(vec3 point)`: at most 0 inside, and never more than the true distance outside.
    std::string glsl;

    bool visible = true;
    bool hollow = false;  ///< Only a shell one voxel thick.
    bool mirror_x = false;
    bool mirror_y = false;
    bool checkerboard = false;  ///< Every other voxel of it is darker.
    bool depth_color = false;   ///< Red where it is nearest, blue where farthest.
    bool xray = false;          ///< It tints whatever hides it on its canvas.

    /// It is drawn from this level of detail to that one, so that simpler shapes can take its place.
    int finest_level = 0;
    int coarsest_level = 4;
};

/// Gives a node and its descendants a canvas of their own. It is drawn again only when they change,
/// and not when the node or the camera merely moves.
struct Canvas {
    glm::ivec2 offset{0};  ///< Moves it on its parent canvas, in iso units.
    int distance = 0;      ///< Added to its iso distance in the depth test.
};

}  // namespace tessera
