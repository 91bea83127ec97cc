#pragma once

#include <glm/mat4x4.hpp>

#include "present/palette_match.hpp"
#include "tessera/overlay.hpp"

namespace tessera {

void draw_overlay(gpu::Frame& frame, const Overlay& overlay, const Palette& palette,
                  const glm::dmat4& output_from_world, const gpu::ImageRef& output);

}  // namespace tessera
