// What ImageRef and BufferRef refer to.
#pragma once

#include <map>

#include "gpu/allocator.hpp"
#include "gpu/context.hpp"

namespace tessera::gpu {

/// A resource's memory, and what the next barrier must know of its past.
struct Resource {
    explicit Resource(std::shared_ptr<Context> owner) : context(std::move(owner)) {}
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    ~Resource() {
        if (memory.size != 0) context->allocator->free(memory);
    }

    std::shared_ptr<Context> context;
    Allocator::Range memory;
    vk::PipelineStageFlags last_writers;
    vk::AccessFlags last_writes;
    vk::PipelineStageFlags readers_since;  // They already see the last write.
};

struct Buffer : Resource {
    Buffer(std::shared_ptr<Context> owner, std::size_t bytes, Memory kind);

    vk::raii::Buffer handle{nullptr};
    std::size_t size;
};

struct Image : Resource {
    Image(std::shared_ptr<Context> owner, const ImageSpec& wanted);
    /// Wraps an image that something else owns.
    Image(std::shared_ptr<Context> owner, const ImageSpec& given, vk::Image borrowed);

    static constexpr int all_layers = -1;
    vk::ImageView view(int layer = all_layers);
    [[nodiscard]] vk::ImageSubresourceRange everything() const;
    [[nodiscard]] vk::ImageMemoryBarrier transition(vk::AccessFlags before, vk::AccessFlags after,
                                                    vk::ImageLayout to) const;

    ImageSpec spec;
    std::uint32_t levels = 1;
    vk::raii::Image owned{nullptr};
    vk::Image handle;
    vk::ImageLayout layout = vk::ImageLayout::eUndefined;
    std::map<int, vk::raii::ImageView> views;
};

vk::Format to_vulkan(Format format);

/// Of an image that can be drawn on.
inline std::uint32_t largest_side(const vk::PhysicalDeviceLimits& limits) {
    return std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
}

inline vk::Extent2D to_extent(glm::ivec2 size) {
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

}  // namespace tessera::gpu
