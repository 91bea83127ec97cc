#include "gpu/context.hpp"

#include <algorithm>
#include <bit>

#include "gpu/allocator.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/vulkan.hpp"

namespace tessera {

VulkanFeatures required_vulkan_features() {
    VulkanFeatures features;
    features.core.drawIndirectFirstInstance = VK_TRUE;
    features.core.independentBlend = VK_TRUE;
    features.core.multiDrawIndirect = VK_TRUE;
    features.vulkan12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    features.vulkan13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES;
    return features;
}

}  // namespace tessera

namespace tessera::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr const char* portability_subset = "VK_KHR_portability_subset";

[[noreturn]] void fail_for_lack_of_device(std::string_view cause) {
    fail(Code::device,
         "no Vulkan 1.2 device was found ({}). Install your graphics card's Vulkan driver, or Mesa's, which also runs "
         "without a card: on Debian or Ubuntu, `sudo apt-get install libvulkan1 mesa-vulkan-drivers`",
         cause);
}

vk::raii::Context load_vulkan() try { return {}; } catch (const std::runtime_error&) {
    fail_for_lack_of_device("the Vulkan loader is missing");
}

bool offers(const std::vector<vk::ExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& offered) { return name == offered.extensionName.data(); });
}

/// Versions of Vulkan-Hpp differ on these types.
template <class Severity, class Type, class Data>
VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(Severity /*severity*/, Type /*type*/, const Data* data, void* context) {
    static_cast<Context*>(context)->on_validation_message(data->pMessage);
    return VK_FALSE;
}

bool draws_and_computes(const vk::QueueFamilyProperties& family) {
    constexpr auto needed = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
    return (family.queueFlags & needed) == needed;
}

/// The first thing that Tessera needs and the device lacks; empty if there is none.
std::string_view lack_of(const vk::raii::PhysicalDevice& device) {
    if (device.getProperties().apiVersion < VK_API_VERSION_1_2) return "Vulkan 1.2";
    const vk::PhysicalDeviceFeatures features = device.getFeatures();
    if (!features.drawIndirectFirstInstance) return "the feature drawIndirectFirstInstance";
    if (!features.independentBlend) return "the feature independentBlend";
    if (!features.multiDrawIndirect) return "the feature multiDrawIndirect";
    constexpr auto depth_uses =
        vk::FormatFeatureFlagBits::eDepthStencilAttachment | vk::FormatFeatureFlagBits::eSampledImage;
    if ((device.getFormatProperties(vk::Format::eD32Sfloat).optimalTilingFeatures & depth_uses) != depth_uses)
        return "32-bit depth buffers";
    return {};
}

int speed_rank(vk::PhysicalDeviceType type) {
    switch (type) {
        case vk::PhysicalDeviceType::eDiscreteGpu: return 4;
        case vk::PhysicalDeviceType::eIntegratedGpu: return 3;
        case vk::PhysicalDeviceType::eVirtualGpu: return 2;
        default: return 1;
    }
}

}  // namespace

Context::Context(const DeviceOptions& options) try
    : on_validation_message(options.on_validation_message), loader(load_vulkan()) {
    create_instance(options);
    choose_device(options);
    create_device(options);
    adopt_queue(0);
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

Context::Context(const HostDevice& host) : loader(load_vulkan()), family(host.queue_family), borrowed_(true) {
    if (!host.instance || !host.physical_device || !host.device) fail("the host's device lacks a handle");
    instance = vk::raii::Instance(loader, host.instance);
    try {
        physical = vk::raii::PhysicalDevice(instance, host.physical_device);
        if (const std::string_view lack = lack_of(physical); !lack.empty())
            fail(Code::device, "the host's device lacks {}", lack);
        const auto families = physical.getQueueFamilyProperties();
        if (family >= families.size() || !draws_and_computes(families[family]))
            fail(Code::device, "the host's queue family {} cannot both draw and compute", family);
        if (host.queue_index >= families[family].queueCount)
            fail(Code::device, "the host's queue family has no queue {}", host.queue_index);
        device = vk::raii::Device(physical, host.device);
        adopt_queue(host.queue_index);
    } catch (...) {
        let_go_of_host();
        throw;
    }
}

Context::~Context() {
    allocator.reset();
    if (borrowed_) let_go_of_host();
}

void Context::let_go_of_host() {
    device.release();
    instance.release();
}

void Context::create_instance(const DeviceOptions& options) {
    const vk::ApplicationInfo application{.pEngineName = "Tessera", .apiVersion = VK_API_VERSION_1_2};
    vk::InstanceCreateInfo info{.pApplicationInfo = &application};
    std::vector<const char*> extensions = options.surface_extensions;
    const auto offered = loader.enumerateInstanceExtensionProperties();
    if (on_validation_message || offers(offered, VK_EXT_DEBUG_UTILS_EXTENSION_NAME))
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (offers(offered, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        info.flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
    }
    const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    if (on_validation_message) {
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
        info.pNext = &checks;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &validation_layer;
    }
    info.enabledExtensionCount = count(extensions);
    info.ppEnabledExtensionNames = extensions.data();
    try {
        instance = vk::raii::Instance(loader, info);
    } catch (const vk::LayerNotPresentError&) {
        fail(Code::device,
             "the Vulkan validation layers are missing: on Debian or Ubuntu, install vulkan-validationlayers");
    } catch (const vk::SystemError&) {
        fail_for_lack_of_device("no driver answered");
    }
    if (on_validation_message) {
        using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
        using Type = vk::DebugUtilsMessageTypeFlagBitsEXT;
        messenger = instance.createDebugUtilsMessengerEXT({.messageSeverity = Severity::eWarning | Severity::eError,
                                                           .messageType = Type::eValidation | Type::ePerformance,
                                                           .pfnUserCallback = forward_message,
                                                           .pUserData = this});
    }
}

void Context::choose_device(const DeviceOptions& options) {
    std::vector<vk::raii::PhysicalDevice> candidates;
    try {
        candidates = instance.enumeratePhysicalDevices();
    } catch (const vk::SystemError&) {
        fail_for_lack_of_device("no driver has a device");
    }

    std::string usable;
    int best = 0;
    for (vk::raii::PhysicalDevice& candidate : candidates) {
        const vk::PhysicalDeviceProperties about = candidate.getProperties();
        const auto families = candidate.getQueueFamilyProperties();
        const auto suits = [&](std::uint32_t index) {
            return draws_and_computes(families[index]) &&
                   (!options.can_present || options.can_present(*instance, *candidate, index));
        };
        std::uint32_t index = 0;
        while (index < families.size() && !suits(index)) ++index;
        if (!lack_of(candidate).empty() || index == families.size()) continue;

        const std::string name = about.deviceName.data();
        usable += (usable.empty() ? "" : "; ") + name;
        if (lower_case(name).find(lower_case(options.name)) != std::string::npos &&
            speed_rank(about.deviceType) > best) {
            best = speed_rank(about.deviceType);
            physical = std::move(candidate);
            family = index;
        }
    }
    if (usable.empty()) fail_for_lack_of_device("no device is recent enough and can draw here");
    if (best == 0) fail(Code::device, "no Vulkan device is named \"{}\"; there is {}", options.name, usable);
}

void Context::create_device(const DeviceOptions& options) {
    std::vector<const char*> extensions;
    if (options.can_present) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (offers(physical.enumerateDeviceExtensionProperties(), portability_subset))
        extensions.push_back(portability_subset);

    const auto core = std::bit_cast<vk::PhysicalDeviceFeatures>(required_vulkan_features().core);
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queues{.queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
    device = physical.createDevice({.queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queues,
                                    .enabledExtensionCount = count(extensions),
                                    .ppEnabledExtensionNames = extensions.data(),
                                    .pEnabledFeatures = &core});
}

void Context::adopt_queue(std::uint32_t index) {
    properties = physical.getProperties();
    quirks = Quirks::of(properties.deviceType == vk::PhysicalDeviceType::eCpu, properties.limits.maxTexelBufferElements,
                        properties.limits.subPixelPrecisionBits);
    // The loader gives an extension's functions only to an instance that enabled it.
    has_labels = instance.getDispatcher()->vkCreateDebugUtilsMessengerEXT &&
                 device.getDispatcher()->vkCmdBeginDebugUtilsLabelEXT;
    timestamp_bits = physical.getQueueFamilyProperties().at(family).timestampValidBits;
    queue = device.getQueue(family, index);
    allocator = std::make_unique<Allocator>(device, physical.getMemoryProperties());
}

}  // namespace tessera::gpu
