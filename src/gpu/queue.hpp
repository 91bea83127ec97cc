#pragma once

#include <deque>

#include "gpu/native.hpp"

namespace tessera::gpu {

/// One frame's commands, and everything that must last until the device has run them. It is then used again.
class Submission {
public:
    explicit Submission(std::shared_ptr<Context> context);

    Slice reserve(std::size_t bytes);
    vk::DescriptorSet allocate_set(vk::DescriptorSetLayout layout);
    void write_timestamp();
    /// Ends any open debug label, and opens one of that name unless it is null.
    void label(const char* name);
    /// For Quirks::hands_over_triangles. It may be inside a render pass.
    void hand_over();

private:
    friend class Queue;
    void begin();
    void finish();

    std::shared_ptr<Context> context_;
    vk::raii::CommandPool pool_;
    vk::raii::Fence fence_;
    vk::raii::QueryPool timestamps_;
    std::uint32_t timestamp_count_ = 0;
    vk::raii::QueryPool handovers_{nullptr};  // Their times are never read.
    std::uint32_t handover_count_ = 0;
    std::vector<vk::raii::DescriptorPool> descriptor_pools_;
    std::size_t sets_used_ = 0;
    bool labelled_ = false;
    Slice stream_;  // What is left of the current streaming buffer.

public:
    vk::raii::CommandBuffer commands;
    std::vector<std::shared_ptr<const void>> in_use;
    std::shared_ptr<Receipt> receipt;
    vk::raii::Semaphore image_acquired;
    /// Set for a frame that goes to a window: it waits for `image_acquired` and signals this.
    vk::Semaphore ready_to_present;
};

/// Keeps at most two frames in flight.
class Queue {
public:
    explicit Queue(std::shared_ptr<Context> context) : context_(std::move(context)) {}
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue();

    std::unique_ptr<Submission> begin();
    void submit(std::unique_ptr<Submission> submission);
    void wait(const Receipt& receipt);
    void drain();

private:
    void finish_oldest();

    std::shared_ptr<Context> context_;
    std::deque<std::unique_ptr<Submission>> in_flight_;
    std::vector<std::unique_ptr<Submission>> idle_;
};

}  // namespace tessera::gpu
