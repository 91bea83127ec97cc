// A Vulkan layer that makes a device fail. With TESSERA_FAULT="vkQueueSubmit 3", the third such call and all later
// ones do. It serves one device at a time.
#include <vulkan/vk_layer.h>

#include <cstdlib>
#include <sstream>
#include <string>

namespace {

PFN_vkGetInstanceProcAddr next_of_instance = nullptr;
PFN_vkGetDeviceProcAddr next_of_device = nullptr;
VkInstance instance = VK_NULL_HANDLE;
std::string failing_call;
int calls_left = 0;

template <class Link, class Info>
auto* take_link(const Info* info, VkStructureType type) {
    const auto* link = static_cast<const Link*>(info->pNext);
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO) link = static_cast<const Link*>(link->pNext);
    auto* own = link->u.pLayerInfo;
    const_cast<Link*>(link)->u.pLayerInfo = own->pNext;
    return own;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator, VkInstance* made) {
    next_of_instance = take_link<VkLayerInstanceCreateInfo>(info, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                           ->pfnNextGetInstanceProcAddr;
    const VkResult result =
        reinterpret_cast<PFN_vkCreateInstance>(next_of_instance(nullptr, "vkCreateInstance"))(info, allocator, made);
    instance = *made;
    return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* made) {
    const char* fault = std::getenv("TESSERA_FAULT");
    std::istringstream(fault ? fault : "") >> failing_call >> calls_left;
    next_of_device =
        take_link<VkLayerDeviceCreateInfo>(info, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)->pfnNextGetDeviceProcAddr;
    return reinterpret_cast<PFN_vkCreateDevice>(next_of_instance(instance, "vkCreateDevice"))(physical, info, allocator,
                                                                                              made);
}

PFN_vkVoidFunction sound_call = nullptr;

template <VkResult Fault, class... Arguments>
PFN_vkVoidFunction failing(VkResult (* /*kind*/)(Arguments...)) {
    return reinterpret_cast<PFN_vkVoidFunction>(+[](Arguments... arguments) {
        if (--calls_left > 0) return reinterpret_cast<VkResult (*)(Arguments...)>(sound_call)(arguments...);
        // A lost device has stopped, so a wait that reports it must not leave this one running.
        if (failing_call == "vkWaitForFences") reinterpret_cast<VkResult (*)(Arguments...)>(sound_call)(arguments...);
        return Fault;
    });
}

PFN_vkVoidFunction find_in_device(VkDevice device, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(find_in_device);
    if (name != failing_call) return next_of_device(device, name);
    sound_call = next_of_device(device, name);
    constexpr VkResult full = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (failing_call == "vkQueueSubmit") return failing<VK_ERROR_DEVICE_LOST>(PFN_vkQueueSubmit());
    if (failing_call == "vkWaitForFences") return failing<VK_ERROR_DEVICE_LOST>(PFN_vkWaitForFences());
    if (failing_call == "vkAllocateMemory") return failing<full>(PFN_vkAllocateMemory());
    if (failing_call == "vkCreateImage") return failing<full>(PFN_vkCreateImage());
    if (failing_call == "vkCreateBuffer") return failing<full>(PFN_vkCreateBuffer());
    if (failing_call == "vkCreateFramebuffer") return failing<full>(PFN_vkCreateFramebuffer());
    if (failing_call == "vkCreateGraphicsPipelines") return failing<full>(PFN_vkCreateGraphicsPipelines());
    return sound_call;
}

PFN_vkVoidFunction find_in_instance(VkInstance of, const char* name) {
    if (std::string_view(name) == "vkCreateInstance") return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
    if (std::string_view(name) == "vkCreateDevice") return reinterpret_cast<PFN_vkVoidFunction>(create_device);
    return next_of_instance(of, name);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the loader looks for this name
extern "C" VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = find_in_instance;
    pVersionStruct->pfnGetDeviceProcAddr = find_in_device;
    return VK_SUCCESS;
}
