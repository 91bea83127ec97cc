#pragma once

#include "present/palette_match.hpp"
#include "snapshot/snapshot.hpp"

namespace tessera {

/// Letters the scene's text over the output. Its trixels are the output's own, so it is the same at any zoom.
void draw_text(gpu::Frame& frame, const PlacedThings& placed, const Palette& palette,
               const glm::dmat4& output_from_world, const gpu::ImageRef& output);

}  // namespace tessera
