#pragma once

#include "pipelines/trixel/canvas_images.hpp"

namespace tessera {

/// Culls one canvas's chunks, and cuts those that are left into jobs for the shaders.
class VoxelJobs {
public:
    VoxelJobs(const FramePlan& frame, const CanvasPlan& canvas);

    void list_batches(std::vector<std::shared_ptr<const VoxelBatch>>& batches) const;
    /// Takes each listed batch's place in the pool from the front of `firsts`, fills in what the drawing knows of its
    /// voxels, and returns the tables of jobs and placements.
    std::vector<gpu::Binding> write(gpu::Frame& frame, std::span<const std::uint32_t>& firsts, Drawing& drawing) const;

private:
    struct Item {
        const PlacedVoxels* placed;
        std::shared_ptr<const VoxelBatch> batch;
        std::uint32_t placement;
        std::uint32_t rank;
    };

    void add(const FramePlan& frame, const PlacedVoxels& placed, const Rect& drawn);
    void divide_anchor_bits(Drawing& drawing) const;
    std::uint32_t add_placement(const PlacedVoxels& placed, int divisions);

    std::vector<Item> on_grid_;
    std::vector<Item> between_;
    std::vector<glm::uvec4> placements_;
    Coverage covered_;
    Coverage covered_on_grid_;
    glm::dvec2 sums_{1e18, -1e18};  // The least and greatest x + y + z of a cube on the grid.
    std::uint32_t rank_ = 0;
    bool last_was_between_ = false;
};

}  // namespace tessera
