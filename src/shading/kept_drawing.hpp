#pragma once

#include "shading/mesh_draws.hpp"

namespace tessera {

/// What one kept picture of the scene's meshes holds, such as a probe's face or a shadow map. While one has movers in
/// it, a copy is kept without them, so that a move redraws only movers, and only where they were and are.
class KeptDrawing {
public:
    struct Job {
        KeptDrawing* picture;
        Fingerprint rest;  // All that the picture depends on but for what is changing in `contents`.
        const Contents* contents;
        MeshPass meshes;       // Its frustum is narrowed to each area.
        gpu::DrawPass target;  // With its clears and the area to keep.
    };

    /// Each job must have a picture and a layer of its own.
    static void update(const FrameContext& context, std::span<const Job> jobs);

private:
    Redraw stills_;  // Of the copy, or of the picture itself while there is none.
    Redraw whole_;
    gpu::ImageRef still_color_;
    gpu::ImageRef still_depth_;
};

}  // namespace tessera
