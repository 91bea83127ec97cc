#pragma once

#include "stages/pipeline.hpp"

namespace tessera {

/// What lies behind a frame's colours: ids, normals and depths. They are drawn only if something asks for them.
class Surfaces {
public:
    void start_frame() { viewpoint_.reset(); }

    /// Makes `depth_image` or `normal_image`, if that is what a stage is about to read.
    void offer(StageContext& context, Pipeline& pipeline, const std::string& name);
    /// Enlarges them into `pass`, as surfaces.frag packs them, and returns the output's clip_from_world.
    glm::dmat4 enlarge(StageContext& context, Pipeline& pipeline, gpu::DrawPass pass);

private:
    void draw(StageContext& context, Pipeline& pipeline);

    std::optional<Viewpoint> viewpoint_;
    gpu::ImageRef gbuffer_;
    gpu::ImageRef depths_;
    gpu::ImageRef normals_;
    gpu::ImageRef spare_ids_;
};

/// Draws the one pixel of the output that is asked about.
std::optional<Pick> pick_surface(gpu::Device& device, AssetCache& assets, const Pipeline& pipeline, const Shot& shot,
                                 glm::ivec2 pixel);

}  // namespace tessera
