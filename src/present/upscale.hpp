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

/// Fills `output` with the nearest pixels of `picture`, leaving `overhang` output pixels off its left and top.
void upscale(gpu::Frame& frame, const gpu::ImageRef& picture, glm::vec2 factor, glm::ivec2 overhang,
             const gpu::ImageRef& output);

}  // namespace tessera
