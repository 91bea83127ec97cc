#pragma once

#include "gpu/cropped_image.hpp"
#include "shading/mesh_draws.hpp"

namespace tessera {

/// What one kept picture of the scene's meshes holds, such as a probe's face or a shadow map. The part that has movers
/// in it is also kept without them, so that a move redraws only movers, and only where they were and are.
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
    /// One frame's work on the picture, in its pixels.
    struct Stale {
        std::vector<Rect> stills;
        std::vector<Rect> movers;
        Rect room{};  // What the copy is to hold.
    };
    enum class Direction { save, restore };

    Stale take_movers_out(gpu::Frame& frame, const Job& job);
    void save_stills(gpu::Frame& frame, const Job& job, const Stale& stale);
    void copy_stills(gpu::Frame& frame, const gpu::DrawPass& target, std::span<const Rect> areas,
                     Direction direction) const;

    Redraw stills_;
    Redraw movers_;
    gpu::CroppedImage still_color_;
    gpu::CroppedImage still_depth_;
};

}  // namespace tessera
