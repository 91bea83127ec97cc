#include <bit>

#include "gpu/native.hpp"
#include "support/failure.hpp"

namespace tessera::gpu {
namespace {

vk::ImageUsageFlags usage_of(const ImageSpec& spec) {
    using Usage = vk::ImageUsageFlagBits;
    const auto common = Usage::eSampled | Usage::eTransferSrc | Usage::eTransferDst;
    if (spec.filled == Filled::by_upload) return common;
    if (spec.filled == Filled::by_compute) return common | Usage::eStorage;
    if (spec.filled == Filled::by_both) return common | Usage::eStorage | Usage::eColorAttachment;
    return common | (spec.format == Format::depth ? Usage::eDepthStencilAttachment : Usage::eColorAttachment);
}

}  // namespace

vk::Format to_vulkan(Format format) {
    switch (format) {
        case Format::rgba8: return vk::Format::eR8G8B8A8Unorm;
        case Format::srgba8: return vk::Format::eR8G8B8A8Srgb;
        case Format::bgra8: return vk::Format::eB8G8R8A8Unorm;
        case Format::r32ui: return vk::Format::eR32Uint;
        case Format::rg32ui: return vk::Format::eR32G32Uint;
        case Format::rgba32ui: return vk::Format::eR32G32B32A32Uint;
        case Format::depth: return vk::Format::eD32Sfloat;
    }
    return vk::Format::eUndefined;
}

Buffer::Buffer(std::shared_ptr<Context> owner, std::size_t bytes, Memory kind) try
    : Resource(std::move(owner)), size(bytes) {
    using Usage = vk::BufferUsageFlagBits;
    handle = context->device.createBuffer(
        {.size = size,
         .usage = Usage::eTransferSrc | Usage::eTransferDst | Usage::eUniformBuffer | Usage::eStorageBuffer |
                  Usage::eUniformTexelBuffer | Usage::eIndexBuffer | Usage::eVertexBuffer | Usage::eIndirectBuffer});
    memory = context->allocator->allocate(handle.getMemoryRequirements(), kind, false);
    handle.bindMemory(memory.memory(), memory.offset);
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

Image::Image(std::shared_ptr<Context> owner, const ImageSpec& wanted) try : Resource(std::move(owner)), spec(wanted) {
    const vk::Extent2D extent = to_extent(spec.size);
    const std::uint32_t side = std::max(extent.width, extent.height);
    if (const auto limit = largest_side(context->properties.limits); side > limit) {
        fail(Code::limit, "an image of {}x{} is more than this device's {} pixels a side", spec.size.x, spec.size.y,
             limit);
    }
    if (const auto limit = context->properties.limits.maxImageArrayLayers; everything().layerCount > limit)
        fail(Code::limit, "an image of {} layers is more than this device's {}", spec.layers, limit);
    if (spec.mipmaps) levels = std::bit_width(side);
    owned = context->device.createImage({.imageType = vk::ImageType::e2D,
                                         .format = to_vulkan(spec.format),
                                         .extent = {extent.width, extent.height, 1},
                                         .mipLevels = levels,
                                         .arrayLayers = everything().layerCount,
                                         .usage = usage_of(spec)});
    handle = *owned;
    memory = context->allocator->allocate(owned.getMemoryRequirements(), Memory::device, true);
    owned.bindMemory(memory.memory(), memory.offset);
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

Image::Image(std::shared_ptr<Context> owner, const ImageSpec& given, vk::Image borrowed)
    : Resource(std::move(owner)), spec(given), handle(borrowed) {}

vk::ImageSubresourceRange Image::everything() const {
    const auto aspect =
        spec.format == Format::depth ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor;
    return {aspect, 0, levels, 0, static_cast<std::uint32_t>(std::max(spec.layers, 1))};
}

vk::ImageMemoryBarrier Image::transition(vk::AccessFlags before, vk::AccessFlags after, vk::ImageLayout to) const {
    return {.srcAccessMask = before,
            .dstAccessMask = after,
            .oldLayout = layout,
            .newLayout = to,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = handle,
            .subresourceRange = everything()};
}

vk::ImageView Image::view(int layer) {
    if (!views.contains(layer)) {
        vk::ImageViewCreateInfo info{.image = handle,
                                     .viewType = vk::ImageViewType::e2D,
                                     .format = to_vulkan(spec.format),
                                     .subresourceRange = everything()};
        if (layer != all_layers) {
            info.subresourceRange.baseArrayLayer = static_cast<std::uint32_t>(layer);
            info.subresourceRange.layerCount = 1;
        } else if (spec.layers > 0) {
            info.viewType = vk::ImageViewType::e2DArray;
        }
        views.emplace(layer, context->device.createImageView(info));
    }
    return *views.at(layer);
}

const ImageSpec& spec_of(const ImageRef& image) { return image->spec; }
std::span<std::byte> mapped(const BufferRef& buffer) { return {buffer->memory.mapped(), buffer->size}; }
Slice whole(const BufferRef& buffer) { return {buffer, 0, buffer->size}; }

}  // namespace tessera::gpu
