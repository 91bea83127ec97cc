#pragma once

#include "gpu/frame.hpp"
#include "support/fingerprint.hpp"
#include "tessera/settings.hpp"

namespace tessera {

/// Where each pixel lies in a dither that keeps to the surface.
struct Pattern {
    gpu::ImageRef texels;  // X in the lowest 12 bits, and then Y. With none, the pixel's own place serves.
    glm::ivec2 offset{0};
};

/// Gives each pixel a colour of the palette, through a table that is kept until the palette changes.
class PaletteMatch {
public:
    gpu::Draw draw(gpu::Frame& frame, const Settings::Palettes& palette, const Pattern& pattern,
                   const gpu::ImageRef& picture);

private:
    Fingerprint state_;
    gpu::ImageRef table_;
};

/// For what is drawn after the match: one of the palette's colours, and wholly clear or opaque.
Pixel in_palette(const Palette& palette, Pixel color);

}  // namespace tessera
