#pragma once

#include "gpu/frame.hpp"

namespace tessera {

/// How a small picture covers a larger one.
struct Enlargement {
    glm::ivec2 internal_size;
    glm::vec2 factor;  // Output pixels for each internal one.
};

/// With `whole`, the factor is the whole number that comes nearest to `lines`, and the picture may overhang
/// the output's right and bottom by less than one of its pixels.
Enlargement choose_enlargement(glm::ivec2 output_size, int lines, bool whole);

/// With a spare pixel, which lets the enlarged picture pan by less than one of its own.
inline Enlargement scrolling_enlargement(glm::ivec2 output_size, int scale) {
    return {(output_size + 2 * (scale - 1)) / scale, glm::vec2(static_cast<float>(scale))};
}

/// Draws the nearest pixels of `picture`, leaving `overhang` of the target's pixels off its left and top.
gpu::Draw upscaled(gpu::Frame& frame, const gpu::ImageRef& picture, glm::vec2 factor, glm::ivec2 overhang = {0, 0});

}  // namespace tessera
