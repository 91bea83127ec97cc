#include "pipelines/trixel/voxel_pool.hpp"

#include <algorithm>

#include "pipelines/trixel/params.shared.h"

namespace tessera {

std::vector<std::uint32_t> VoxelPool::hold(gpu::Frame& frame,
                                           std::span<const std::shared_ptr<const VoxelBatch>> batches) {
    constexpr std::size_t entry_size = sizeof(VoxelBatch::Entry);
    constexpr std::size_t least_capacity = std::size_t{1} << 18;
    std::erase_if(residents_, [&](const auto& entry) {
        const Resident& resident = entry.second;
        if (resident.batch.expired()) room_.give_back(resident.first, resident.count);
        return resident.batch.expired();
    });

    std::vector<std::uint32_t> firsts;
    std::vector<gpu::Frame::Patch> patches;
    while (firsts.size() < batches.size()) {
        const auto& batch = batches[firsts.size()];
        const std::size_t count = gpu::round_up(batch->entries.size(), glsl::job_size);  // A job reads a whole run.
        if (const auto found = residents_.find(batch.get()); found != residents_.end()) {
            firsts.push_back(found->second.first);
        } else if (const auto first = room_.take(count, 1)) {
            firsts.push_back(static_cast<std::uint32_t>(*first));
            residents_.emplace(batch.get(), Resident{batch, firsts.back(), count});
            patches.push_back({std::as_bytes(std::span(batch->entries)), *first * entry_size});
        } else {
            // Start again in a larger buffer, which also leaves behind whatever is no longer seen.
            capacity_ = std::max(2 * capacity_, least_capacity);
            buffer_ = nullptr;
            room_ = gpu::FreeList(capacity_);
            residents_.clear();
            firsts.clear();
            patches.clear();
        }
    }
    if (!buffer_ && capacity_ > 0) buffer_ = frame.device().create_buffer(capacity_ * entry_size);
    frame.upload(buffer_, patches);
    return firsts;
}

}  // namespace tessera
