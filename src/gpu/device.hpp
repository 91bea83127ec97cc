#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/quirks.hpp"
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
    [[nodiscard]] const Quirks& quirks() const;
    /// The most bytes that have been allocated from the device at once.
    [[nodiscard]] std::size_t peak_memory() const;

    /// What the driver has compiled, to be given to a later run with the same `pipeline_cache_id`.
    [[nodiscard]] std::vector<std::uint8_t> pipeline_cache() const;
    void add_to_pipeline_cache(std::span<const std::uint8_t> saved);
    [[nodiscard]] std::string pipeline_cache_id() const;

    [[nodiscard]] ImageRef create_image(const ImageSpec& spec) const;
    [[nodiscard]] BufferRef create_buffer(std::size_t size, Memory memory = Memory::device) const;
    /// Replaces `image` unless it already fits `spec`, and returns whether it did.
    bool ensure(ImageRef& image, const ImageSpec& spec) const;
    /// Likewise, but an array that only lacks layers keeps what it holds. No frame that is still being recorded may
    /// have used it.
    bool ensure_layers(ImageRef& image, const ImageSpec& spec);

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
