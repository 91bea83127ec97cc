#include "gpu/allocator.hpp"

#include <algorithm>

#include "support/failure.hpp"

namespace tessera::gpu {

using Property = vk::MemoryPropertyFlagBits;

std::uint32_t Allocator::choose_type(std::uint32_t allowed, Memory memory) const {
    const auto required =
        memory == Memory::device ? vk::MemoryPropertyFlags() : Property::eHostVisible | Property::eHostCoherent;
    auto preferred = required;
    if (memory == Memory::device) preferred |= Property::eDeviceLocal;
    if (memory == Memory::readback) preferred |= Property::eHostCached;  // Uncached reads are very slow.

    for (const auto wanted : {preferred, required}) {
        for (std::uint32_t type = 0; type < types_.memoryTypeCount; ++type) {
            if ((allowed >> type & 1) != 0 && (types_.memoryTypes[type].propertyFlags & wanted) == wanted) return type;
        }
    }
    fail("the device has no suitable kind of memory");
}

Allocator::Range Allocator::allocate(vk::MemoryRequirements needs, Memory memory, bool for_image) {
    needs.size = round_up(needs.size, needs.alignment);  // Or each would leave a sliver for every later search to pass.
    const std::uint32_t type = choose_type(needs.memoryTypeBits, memory);
    for (auto block = blocks_.begin(); block != blocks_.end(); ++block) {
        if (block->type != type || block->for_images != for_image) continue;
        if (const auto offset = block->ranges.take(needs.size, needs.alignment)) return {block, *offset, needs.size};
    }

    constexpr vk::DeviceSize block_size = vk::DeviceSize{32} << 20;
    const bool shared = needs.size <= block_size / 2;
    const vk::DeviceSize size = shared ? block_size : needs.size;
    try {
        blocks_.push_back({device_.allocateMemory({.allocationSize = size, .memoryTypeIndex = type}), FreeList(size),
                           type, for_image, shared});
    } catch (const vk::SystemError&) {
        fail("the device is out of memory: {} MiB more were needed", size >> 20);
    }
    const auto block = std::prev(blocks_.end());
    if (!for_image && (types_.memoryTypes[type].propertyFlags & Property::eHostVisible)) {
        block->mapped = static_cast<std::byte*>(block->memory.mapMemory(0, size));
    }
    return {block, *block->ranges.take(needs.size, needs.alignment), needs.size};
}

void Allocator::free(const Range& range) {
    range.block->ranges.give_back(range.offset, range.size);
    if (!range.block->ranges.unused()) return;
    // One empty block of a kind is kept, so that a buffer made anew each frame costs no call to the driver.
    const auto is_spare = [&](const Block& other) {
        return other.type == range.block->type && other.for_images == range.block->for_images && other.ranges.unused();
    };
    if (!range.block->shared || std::ranges::count_if(blocks_, is_spare) > 1) blocks_.erase(range.block);
}

}  // namespace tessera::gpu
