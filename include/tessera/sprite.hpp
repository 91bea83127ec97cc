#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "tessera/handle.hpp"
#include "tessera/image.hpp"

namespace tessera {

/// A picture at its node that always faces the viewer. It is cut at half alpha, and lit as level ground would be.
struct Sprite {
    TextureId texture;  ///< None is a white rectangle of `size` pixels.
    glm::ivec2 size{1, 1};
    glm::ivec2 sheet{1, 1};  ///< The texture's columns and rows of frames, which are numbered row by row.
    int first_frame = 0;
    int frames = 1;
    /// At 0, a particle runs through the frames once in its life, and one that stands still takes any of them.
    float fps = 0;
    /// The side of one of its pixels, in its node's units. Ortho and trixel modes round it to whole pixels of theirs.
    float pixel = 1.0f / 16;
    glm::vec2 pivot{0.5f, 1};         ///< The point that lies at the node, from (0, 0) at the top left to (1, 1).
    Pixel color{255, 255, 255, 255};  ///< Multiplies the texture.
    bool unlit = false;
    bool shadows = true;  ///< It casts them, unless it is a particle that moves.
};

/// Shows its node's sprite many times over. Where each particle is follows from the time and the seed alone.
/// Lengths are in the node's space.
struct Emitter {
    int count = 32;  ///< That exist at any time.
    std::uint32_t seed = 1;
    glm::vec3 area{0};   ///< The size of the box, centred on the node, in which they start.
    float lifetime = 1;  ///< Seconds; at 0 they stand still for ever, as grass does.
    glm::vec3 velocity{0};
    glm::vec3 spread{0};  ///< The most by which one's velocity differs, either way.
    glm::vec3 acceleration{0};
    Pixel end_color{255, 255, 255,
                    255};  ///< Multiplies the sprite's at the end of a life. It gets there in four steps.
    float end_scale = 1;
    bool drop =
        false;  ///< Those that stand still fall from the top of the area onto what lies within it, or are left out.
};

}  // namespace tessera
