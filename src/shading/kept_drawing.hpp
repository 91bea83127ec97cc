#pragma once

#include "shading/mesh_draws.hpp"

namespace tessera {

/// Brings kept pictures of the scene's meshes up to date, such as probe faces and shadow maps. In a scene with movers,
/// a copy of each is kept without them, so that a move redraws only movers, and only where they were and are.
class KeptDrawing {
public:
    /// What one picture holds.
    struct Record {
        Redraw still;
        Redraw whole;
    };

    struct Job {
        Record* record;
        Fingerprint rest;  // All that the picture depends on but for its movers.
        std::span<const Mover> movers;
        MeshPass meshes;       // Its frustum is narrowed to each area.
        gpu::DrawPass target;  // With its clears and the area to keep.
    };

    /// The jobs must all draw on layers of the same images, each on its own.
    void update(gpu::Frame& frame, AssetCache& assets, const Shot& shot, std::span<const Job> jobs);

private:
    gpu::ImageRef still_color_;
    gpu::ImageRef still_depth_;
};

}  // namespace tessera
