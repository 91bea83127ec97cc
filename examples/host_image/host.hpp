// Stands for an engine that already has a Vulkan device. Nothing here is Tessera's but the features that it asks for.
#pragma once

#include <cstring>
#include <tessera/vulkan.hpp>

class Host {
public:
    Host() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_2};
        const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
        check(vkCreateInstance(&instance, nullptr, &handles.instance));
        std::uint32_t count = 1;
        check(vkEnumeratePhysicalDevices(handles.instance, &count, &handles.physical_device));

        const tessera::VulkanFeatures features = tessera::required_vulkan_features();
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
        const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,

                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queue,
                                        .pEnabledFeatures = &features.core};
        check(vkCreateDevice(handles.physical_device, &device, nullptr, &handles.device));
        vkGetDeviceQueue(handles.device, 0, 0, &queue_);
        const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        check(vkCreateCommandPool(handles.device, &pool, nullptr, &pool_));
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    ~Host() {
        vkDeviceWaitIdle(handles.device);
        for (VkImage image : images_) vkDestroyImage(handles.device, image, nullptr);
        for (VkDeviceMemory memory : memories_) vkFreeMemory(handles.device, memory, nullptr);
        vkDestroyCommandPool(handles.device, pool_, nullptr);
        vkDestroyDevice(handles.device, nullptr);
        vkDestroyInstance(handles.instance, nullptr);
    }

    VkImage create_image(glm::uvec2 size, VkFormat format) {
        const VkImageUsageFlags attachment = format == VK_FORMAT_D32_SFLOAT
                                                 ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                 : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
        const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {size.x, size.y, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = attachment | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
        check(vkCreateImage(handles.device, &info, nullptr, &images_.emplace_back()));
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(handles.device, images_.back(), &needs);
        check(
            vkBindImageMemory(handles.device, images_.back(), allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
        return images_.back();
    }

    /// The host's own work on an image of four bytes a pixel, in the layout for a transfer's source.
    template <class Value>
    std::vector<Value> read(VkImage image, glm::uvec2 size, VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT) {
        std::vector<Value> values(std::size_t{size.x} * size.y);
        const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .size = 4 * values.size(),
                                      .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
        VkBuffer buffer = VK_NULL_HANDLE;
        check(vkCreateBuffer(handles.device, &info, nullptr, &buffer));
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(handles.device, buffer, &needs);
        VkDeviceMemory memory =
            allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        check(vkBindBufferMemory(handles.device, buffer, memory, 0));

        const VkCommandBufferAllocateInfo one{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
        VkCommandBuffer commands = VK_NULL_HANDLE;
        check(vkAllocateCommandBuffers(handles.device, &one, &commands));
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        check(vkBeginCommandBuffer(commands, &begin));
        const VkBufferImageCopy all{.imageSubresource = {aspect, 0, 0, 1}, .imageExtent = {size.x, size.y, 1}};
        vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1, &all);
        const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                      VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                             nullptr, 0, nullptr);
        check(vkEndCommandBuffer(commands));
        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
        check(vkQueueWaitIdle(queue_));

        void* bytes = nullptr;
        check(vkMapMemory(handles.device, memory, 0, info.size, 0, &bytes));
        std::memcpy(values.data(), bytes, info.size);
        vkDestroyBuffer(handles.device, buffer, nullptr);
        return values;
    }

    tessera::HostDevice handles;

private:
    static void check(VkResult result) {
        if (result < VK_SUCCESS) throw std::runtime_error("a Vulkan call gave " + std::to_string(result));
    }

    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
        VkPhysicalDeviceMemoryProperties offered;
        vkGetPhysicalDeviceMemoryProperties(handles.physical_device, &offered);
        std::uint32_t type = 0;
        while ((needs.memoryTypeBits >> type & 1) == 0 || (offered.memoryTypes[type].propertyFlags & wanted) != wanted)
            ++type;
        const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
        check(vkAllocateMemory(handles.device, &info, nullptr, &memories_.emplace_back()));
        return memories_.back();
    }

    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::vector<VkImage> images_;
    std::vector<VkDeviceMemory> memories_;
};
