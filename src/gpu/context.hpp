#pragma once

#include <memory>

#include "gpu/device.hpp"
#include "gpu/vulkan.hpp"

namespace tessera::gpu {

class Allocator;

/// The Vulkan objects that every resource depends on, and so keeps alive.
class Context {
public:
    explicit Context(const DeviceOptions& options);
    explicit Context(const HostDevice& host);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    std::function<void(std::string_view)> on_validation_message;
    vk::raii::Context loader;
    vk::raii::Instance instance{nullptr};
    vk::raii::DebugUtilsMessengerEXT messenger{nullptr};
    vk::raii::PhysicalDevice physical{nullptr};
    vk::PhysicalDeviceProperties properties;
    Quirks quirks;
    std::uint32_t family = 0;
    std::uint32_t timestamp_bits = 0;  // 0 if its queues cannot keep time.
    bool has_labels = false;           // The instance has VK_EXT_debug_utils.
    vk::raii::Device device{nullptr};
    vk::raii::Queue queue{nullptr};
    std::unique_ptr<Allocator> allocator;

private:
    void create_instance(const DeviceOptions& options);
    void choose_device(const DeviceOptions& options);
    void create_device(const DeviceOptions& options);
    void adopt_queue(std::uint32_t index);
    void let_go_of_host();

    bool borrowed_ = false;
};

}  // namespace tessera::gpu
