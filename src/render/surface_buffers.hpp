// What lies behind a frame's colours, for the view's owner: ids, normals and depths.
#pragma once

#include "stages/pipeline.hpp"

namespace tessera {

/// Fills `pass`, whose colour attachment takes what surfaces.frag packs. Returns the output's clip_from_world.
glm::dmat4 enlarge_surfaces(const FrameContext& context, const PictureSurfaces& surfaces, const Placing& placing,
                            gpu::DrawPass pass);

/// Draws the one pixel of the output that is asked about.
std::optional<Pick> pick_surface(gpu::Device& device, AssetCache& assets, const Pipeline& pipeline,
                                 const FrameInputs& inputs, glm::ivec2 pixel);

}  // namespace tessera
