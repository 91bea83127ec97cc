#pragma once

#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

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

/// Which lines a thing may have. It gets one only if its material, its node and the node's ancestors all allow it.
struct Outlines {
    bool outer = true;  ///< Against the sky or background.
    bool inner = true;  ///< Against what is behind it.
    bool crease = true;

    Outlines operator&(Outlines other) const {
        return {outer && other.outer, inner && other.inner, crease && other.crease};
    }
};

/// Repaints one colour, and the lighter and darker shades of it, as for a team's variant of a model.
struct ColorSwap {
    Pixel from;
    Pixel to;
    float tolerance = 0.08f;  ///< In OKLab, where a step of lightness counts for a third.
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
    bool blend = false;  ///< What is behind shows through by its alpha. Such glass has no outlines and casts no shadow.
    Outlines outlines{};
    /// Up to 8 exact colours, darkest first, in place of `color`. The light on a point, times the brightness of its
    /// texture, picks one; an outline takes the next.
    std::vector<Pixel> ramp{};
};

}  // namespace tessera
