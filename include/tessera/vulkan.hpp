// Optional: for a host that already has a Vulkan device. No other public header names a Vulkan type.
#pragma once

#include <vulkan/vulkan_core.h>

#include "tessera/renderer.hpp"

namespace tessera {

/// Every optional feature that Tessera uses. Enable them, along with your own, on a device that you supply.
struct VulkanFeatures {
    VkPhysicalDeviceFeatures core{};
    VkPhysicalDeviceVulkan12Features vulkan12{};
};

/// Each `sType` is filled in; chaining is left to the caller.
VulkanFeatures required_vulkan_features();

/// A Vulkan 1.3 device. The host keeps ownership, and keeps it alive for as long as the renderer and all it made.
struct HostDevice {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;  ///< With graphics and compute.
    std::uint32_t queue_index = 0;   ///< The host must not use this queue during a call into Tessera.
};

Result<Renderer> create_renderer(const HostDevice& host);

}  // namespace tessera
