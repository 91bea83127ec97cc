#pragma once

#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "tessera/handle.hpp"
#include "tessera/image.hpp"

namespace tessera {

struct Texture {
    Image image;
};

enum class Wrap { repeat, mirror, clamp };

/// How a material reads a texture.
struct TextureUse {
    TextureId texture;  ///< None reads as white.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool smooth = true;           ///< Blend its pixels where it is enlarged; otherwise take the nearest.
    bool mipmaps = true;          ///< Average the texture where it is finer than the picture.
    glm::mat3x2 uv_transform{1};  ///< Applied to (u, v, 1).
};

/// Colours are linear RGB.
struct Material {
    glm::vec4 color{1};  ///< Multiplies the texture and the vertex colours.
    TextureUse color_texture;
    glm::vec3 emission{0};  ///< Added after lighting; multiplies its texture.
    TextureUse emission_texture;
    float alpha_cutoff = 0;  ///< The surface is cut away where its alpha is below this.
    bool double_sided = false;
    bool unlit = false;
};

}  // namespace tessera
