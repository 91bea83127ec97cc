#include "gpu/allocator.hpp"

#include <algorithm>

#include "support/failure.hpp"

namespace tessera::gpu {

namespace {

using Property = vk::MemoryPropertyFlagBits;

constexpr vk::DeviceSize mebibyte = vk::DeviceSize{1} << 20;
constexpr vk::DeviceSize least_block = 4 * mebibyte;
constexpr vk::DeviceSize greatest_block = 32 * mebibyte;
// A larger image has memory of its own, so that none is wasted round it. Buffers come and go in every frame, and share.
constexpr vk::DeviceSize largest_shared_image = mebibyte / 2;
constexpr vk::DeviceSize largest_shared_buffer = greatest_block / 2;

}  // namespace

std::vector<std::uint32_t> Allocator::suitable_types(std::uint32_t allowed, Memory memory) const {
    const auto required =
        memory == Memory::device ? vk::MemoryPropertyFlags() : Property::eHostVisible | Property::eHostCoherent;
    auto preferred = required;
    if (memory == Memory::device) preferred |= Property::eDeviceLocal;
    if (memory == Memory::readback) preferred |= Property::eHostCached;  // Uncached reads are very slow.

    std::vector<std::uint32_t> found;
    for (const auto wanted : {preferred, required}) {
        for (std::uint32_t type = 0; type < types_.memoryTypeCount; ++type) {
            if ((allowed >> type & 1) == 0 || (types_.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
            found.push_back(type);
            allowed &= ~(1U << type);
        }
    }
    if (found.empty()) fail(Code::device, "the device has no suitable kind of memory");
    return found;
}

Allocator::Range Allocator::allocate(vk::MemoryRequirements needs, Memory memory, bool for_image) {
    needs.size = round_up(needs.size, needs.alignment);  // Or each would leave a sliver for every later search to pass.
    for (const std::uint32_t type : suitable_types(needs.memoryTypeBits, memory)) {
        if (const std::optional<Range> range = allocate_in(type, needs, for_image)) return *range;
    }
    fail(Code::out_of_memory, "the device is out of memory: {} MiB more were needed",
         (needs.size + mebibyte - 1) / mebibyte);
}

std::optional<Allocator::Range> Allocator::allocate_in(std::uint32_t type, const vk::MemoryRequirements& needs,
                                                       bool for_image) {
    const bool shared = needs.size <= (for_image ? largest_shared_image : largest_shared_buffer);
    vk::DeviceSize pooled = 0;
    for (auto block = blocks_.begin(); shared && block != blocks_.end(); ++block) {
        if (block->type != type || block->for_images != for_image || !block->shared) continue;
        if (const auto offset = block->ranges.take(needs.size, needs.alignment))
            return Range{block, *offset, needs.size};
        pooled += block->size;
    }

    // Blocks grow with what is already held, so that a small scene takes little and a large one takes few.
    const vk::DeviceSize size =
        shared ? std::min(round_up(std::max(needs.size, pooled / 2), least_block), greatest_block) : needs.size;
    try {
        blocks_.push_back({device_.allocateMemory({.allocationSize = size, .memoryTypeIndex = type}), FreeList(size),
                           size, type, for_image, shared});
    } catch (const vk::OutOfDeviceMemoryError&) {
        return std::nullopt;
    }
    peak_ = std::max(peak_, held_ += size);
    const auto block = std::prev(blocks_.end());
    if (!for_image && (types_.memoryTypes[type].propertyFlags & Property::eHostVisible)) {
        block->mapped = static_cast<std::byte*>(block->memory.mapMemory(0, size));
    }
    return Range{block, *block->ranges.take(needs.size, needs.alignment), needs.size};
}

void Allocator::free(const Range& range) {
    range.block->ranges.give_back(range.offset, range.size);
    if (!range.block->ranges.unused()) return;
    // Some empty blocks are kept, so that buffers made anew in each frame cost no call to the driver.
    vk::DeviceSize spare = 0;
    for (const Block& block : blocks_) spare += block.ranges.unused() ? block.size : 0;
    if (range.block->shared && !range.block->for_images && spare <= greatest_block) return;
    held_ -= range.block->size;
    blocks_.erase(range.block);
}

}  // namespace tessera::gpu
