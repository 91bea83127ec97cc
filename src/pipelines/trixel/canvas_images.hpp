#pragma once

#include "gpu/frame.hpp"
#include "pipelines/trixel/coverage.hpp"
#include "pipelines/trixel/plan.hpp"

namespace tessera {

/// What a run of `job_size` ids stands for.
struct JobSource {
    Owner owner;
    std::shared_ptr<const VoxelBatch> batch;
    std::uint32_t first = 0;  // In the batch.
};

/// One canvas on the device, kept between frames, with what its ids mean.
struct CanvasImages {
    Fingerprint state;
    gpu::ImageRef colors;
    gpu::ImageRef ids;
    gpu::ImageRef depths;
    gpu::ImageRef anchor_depths;
    gpu::ImageRef anchor_winners;
    Coverage covered;  // Of what is drawn on it, in trixels.

    std::uint32_t first_id = 0;  // Voxels' ids come first, then shapes'.
    std::vector<JobSource> jobs;
    std::vector<Owner> shapes;

    [[nodiscard]] std::uint32_t voxel_ids() const { return static_cast<std::uint32_t>(jobs.size()) * glsl::job_size; }
    [[nodiscard]] std::uint32_t id_count() const { return voxel_ids() + static_cast<std::uint32_t>(shapes.size()); }
};

/// A canvas that this frame draws anew.
struct Drawing {
    const CanvasPlan* plan;
    CanvasImages* images;
    glsl::VoxelParams params;
    std::vector<gpu::Binding> voxel_bindings;  // The first four of voxels.glsl.
    std::uint32_t variant = 0;
    Coverage on_grid;  // The trixels that voxels on the grid may cover.

    [[nodiscard]] Rect texels(const Rect& trixels) const { return trixels.clipped(plan->drawn).moved(-plan->area.min); }
    [[nodiscard]] gpu::DrawPass pass() const {
        return {
            .color = {images->colors}, .depth = {images->depths}, .area = texels(plan->drawn), .ids = {images->ids}};
    }
};

}  // namespace tessera
