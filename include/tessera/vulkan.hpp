// Optional: for a host that already has a Vulkan device. No other public header names a Vulkan type.
#pragma once

#include <vulkan/vulkan_core.h>

#include "tessera/renderer.hpp"

namespace tessera {

/// Every optional feature that Tessera uses. Enable them, along with your own, on a device that you supply.
struct VulkanFeatures {
    VkPhysicalDeviceFeatures core{};
    VkPhysicalDeviceVulkan12Features vulkan12{};
    VkPhysicalDeviceVulkan13Features vulkan13{};
};

/// Each `sType` is filled in; chaining is left to the caller. Today only `core` asks for anything.
VulkanFeatures required_vulkan_features();

/// A device of Vulkan 1.2 or later. The host keeps ownership, and keeps it alive for as long as the renderer and all it
/// made.
struct HostDevice {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;  ///< With graphics and compute.
    std::uint32_t queue_index = 0;   ///< The host must not use this queue during a call into Tessera.
};

/// A device that lacks something is an error that names it. Vulkan cannot tell which features the host enabled.
Result<Renderer> create_renderer(const HostDevice& host);

/// A 2D image with one level, layer and sample, which the host owns and which is usable as an attachment.
struct HostImage {
    VkImage image = VK_NULL_HANDLE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;  ///< That it is left in. All that it held is replaced.
};

struct HostTarget {
    glm::ivec2 size{0};                          ///< Pixels, of each image.
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;  ///< Or B8G8R8A8_UNORM. The colours are already sRGB-encoded.
    HostImage color;
    HostImage depth{};  ///< Optional: D32_SFLOAT, as Picture::Surface::depth. Test against it with GREATER.
    HostImage ids{};    ///< Optional: R32_UINT, as Picture::Surface::id.
};

/// Sizes the view to the target and submits a frame to the host's queue, without waiting. Work on that queue is
/// ordered with it, before and after, and the images must last until it has run.
/// Returns the clip_from_world that goes with the depths and ids, if either is asked for.
Result<glm::dmat4> render_to(const HostTarget& target, View& view, const Scene& scene, const AnyCamera& camera,
                             Seconds time = {});

}  // namespace tessera
