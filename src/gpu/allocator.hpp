#pragma once

#include <list>

#include "gpu/free_list.hpp"
#include "gpu/resources.hpp"
#include "gpu/vulkan.hpp"

namespace tessera::gpu {

/// Shares a few large allocations among many resources: drivers allow only some thousands, and make them slowly.
class Allocator {
    struct Block {
        vk::raii::DeviceMemory memory;
        FreeList ranges;
        vk::DeviceSize size;
        std::uint32_t type;
        bool for_images;  // Images and buffers are kept apart, which satisfies bufferImageGranularity.
        bool shared;
        std::byte* mapped = nullptr;
    };

public:
    struct Range {
        std::list<Block>::iterator block;
        vk::DeviceSize offset = 0;
        vk::DeviceSize size = 0;

        [[nodiscard]] vk::DeviceMemory memory() const { return *block->memory; }
        [[nodiscard]] std::byte* mapped() const { return block->mapped + offset; }
    };

    Allocator(const vk::raii::Device& device, const vk::PhysicalDeviceMemoryProperties& types)
        : device_(device), types_(types) {}

    Range allocate(vk::MemoryRequirements needs, Memory memory, bool for_image);
    void free(const Range& range);
    [[nodiscard]] vk::DeviceSize peak() const { return peak_; }

private:
    /// The best first.
    [[nodiscard]] std::vector<std::uint32_t> suitable_types(std::uint32_t allowed, Memory memory) const;
    /// None if that type is full.
    std::optional<Range> allocate_in(std::uint32_t type, const vk::MemoryRequirements& needs, bool for_image);

    const vk::raii::Device& device_;
    vk::PhysicalDeviceMemoryProperties types_;
    std::list<Block> blocks_;
    vk::DeviceSize held_ = 0;
    vk::DeviceSize peak_ = 0;
};

}  // namespace tessera::gpu
