#pragma once

#include "present/palette_match.hpp"
#include "scene/scene_data.hpp"

namespace tessera {

/// Letters the scene's text over the output. Its trixels are the output's own, so it is the same at any zoom.
void draw_text(gpu::Frame& frame, SceneData& scene, const Palette& palette, const glm::dmat4& output_from_world,
               const gpu::ImageRef& output);

}  // namespace tessera
