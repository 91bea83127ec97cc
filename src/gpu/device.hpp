#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/resources.hpp"

struct VkInstance_T;
struct VkPhysicalDevice_T;

namespace tessera {
struct HostDevice;
struct HostImage;
}  // namespace tessera

namespace tessera::gpu {

struct DeviceOptions {
    std::string name;
    std::function<void(std::string_view)> on_validation_message;
    /// For a window: its instance extensions, and whether a queue family can present to it.
    std::vector<const char*> surface_extensions;
    std::function<bool(VkInstance_T*, VkPhysicalDevice_T*, std::uint32_t family)> can_present;
};

/// Stands for one submitted frame.
struct Receipt {
    bool finished = false;
    std::vector<double> intervals;  // Milliseconds between successive marks, once finished.
};

class Context;
class Pipelines;
class Queue;

/// Makes resources and runs frames, two at a time. Faults are thrown.
class Device {
public:
    explicit Device(const DeviceOptions& options);
    explicit Device(const HostDevice& host);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    [[nodiscard]] std::string name() const;
    [[nodiscard]] int largest_image() const;

    [[nodiscard]] ImageRef create_image(const ImageSpec& spec) const;
    [[nodiscard]] BufferRef create_buffer(std::size_t size, Memory memory = Memory::device) const;
    /// Replaces `image` unless it already fits `spec`, and returns whether it did.
    bool ensure(ImageRef& image, const ImageSpec& spec) const;

    void wait(const Receipt& receipt);

private:
    friend class Frame;
    friend class Swapchain;
    explicit Device(std::shared_ptr<Context> context);

    std::shared_ptr<Context> context_;
    std::unique_ptr<Pipelines> pipelines_;
    std::unique_ptr<Queue> queue_;
};

}  // namespace tessera::gpu
