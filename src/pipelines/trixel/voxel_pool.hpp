#pragma once

#include <unordered_map>

#include "gpu/frame.hpp"
#include "gpu/free_list.hpp"
#include "voxels/voxel_model.hpp"

namespace tessera {

/// One growing buffer that holds batches of voxels. Each is uploaded when first seen, and leaves when its model drops
/// it.
class VoxelPool {
public:
    /// Returns where each batch starts, in voxels. That holds until the next call.
    std::vector<std::uint32_t> hold(gpu::Frame& frame, std::span<const std::shared_ptr<const VoxelBatch>> batches);

    [[nodiscard]] gpu::Binding binding() const { return gpu::table(gpu::whole(buffer_)); }

private:
    struct Resident {
        std::weak_ptr<const VoxelBatch> batch;
        std::uint32_t first;
        std::size_t count;
    };

    gpu::BufferRef buffer_;
    std::size_t capacity_ = 0;
    gpu::FreeList room_{0};
    std::unordered_map<const VoxelBatch*, Resident> residents_;
};

}  // namespace tessera
