#pragma once

#include "shading/mesh_draws.hpp"

namespace tessera {

/// Draws meshes over a depth buffer that already hides most of them, and skips the clusters and triangles that it
/// hides.
class OcclusionCuller {
public:
    /// `target` has no draws of its own.
    void draw(const FrameContext& context, const MeshPass& meshes, gpu::DrawPass target);

private:
    gpu::ImageRef farthest_;  // The least depth in each square of pixels.
};

}  // namespace tessera
