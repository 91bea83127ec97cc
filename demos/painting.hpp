// The showpieces' pictures, painted by rule.
#pragma once

#include <initializer_list>

#include "tessera/image.hpp"

namespace tessera::demos {

using Ramp = std::initializer_list<std::uint32_t>;  // 0xRRGGBB, darkest first.

/// `level` runs from 0 to 1.
Pixel pick(Ramp ramp, float level);
/// Smooth, from 0 to 1, with a bump about every unit.
float noise(glm::vec2 place, int seed = 0);

template <class Paint>
Image painted(glm::ivec2 size, Paint paint) {
    Image image{size};
    for (int index = 0; index < size.x * size.y; ++index)
        image.pixels.push_back(paint(glm::ivec2(index % size.x, index / size.x)));
    return image;
}

// Each is a sheet with this many frames in a row.
constexpr int painted_frames = 4;
Image paint_leafy_trees(Ramp leaves);
Image paint_pines();
Image paint_bushes(Ramp leaves);
Image paint_tufts(Ramp blades, Ramp flowers = {});
Image paint_flames();
Image paint_puffs();

}  // namespace tessera::demos
