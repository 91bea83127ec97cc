#pragma once

#include <map>

#include "pipelines/trixel/canvas_images.hpp"
#include "pipelines/trixel/voxel_pool.hpp"

namespace tessera {

/// A view's canvases, and the voxels that they draw from.
class CanvasSet {
public:
    /// Takes up a frame's plan: finds the canvases that it changes, and gets their images and voxels ready.
    void prepare(gpu::Frame& frame, FramePlan plan);

    [[nodiscard]] const FramePlan& plan() const { return plan_; }
    /// Each comes before its children.
    [[nodiscard]] std::span<const Drawing> drawings() const { return drawings_; }
    [[nodiscard]] const CanvasImages& images(const CanvasPlan& canvas) const { return images_.at(canvas.node.stamp); }

    /// The node and voxel that an id names, without its face.
    [[nodiscard]] std::pair<Owner, std::optional<std::uint32_t>> identify(std::uint32_t id) const;

    /// For each run of ids that one node owns, in order: the first, and the node's object number.
    [[nodiscard]] std::vector<glm::uvec4> owners() const;

private:
    void release_ids(CanvasImages& images);

    FramePlan plan_;
    std::map<std::uint64_t, CanvasImages> images_;  // By their node's stamp.
    std::vector<Drawing> drawings_;
    VoxelPool pool_;
    // Ids are unique across canvases, so that they survive compositing.
    gpu::FreeList free_ids_{std::uint64_t{1} << (32 - glsl::face_bits)};
};

}  // namespace tessera
