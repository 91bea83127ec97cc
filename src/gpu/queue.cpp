#include "gpu/queue.hpp"

#include <algorithm>

#include "support/failure.hpp"

namespace tessera::gpu {
namespace {

constexpr std::size_t frames_in_flight = 2;
constexpr std::uint32_t most_timestamps = 256;
constexpr std::uint32_t most_handovers = 64;
constexpr std::uint32_t sets_per_pool = 256;
constexpr std::uint32_t most_bindings = 16;  // Of one type in one set.
constexpr std::size_t stream_chunk = std::size_t{1} << 20;
constexpr std::size_t stream_alignment = 256;  // The most that any device asks of a buffer offset.

}  // namespace

Submission::Submission(std::shared_ptr<Context> context)
    : context_(std::move(context)),
      pool_(context_->device.createCommandPool({.queueFamilyIndex = context_->family})),
      fence_(context_->device.createFence({})),
      timestamps_(
          context_->device.createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = most_timestamps})),
      commands(std::move(context_->device.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1})[0])),
      image_acquired(context_->device.createSemaphore({})) {
    if (context_->quirks.hands_over_triangles && context_->timestamp_bits > 0)
        handovers_ =
            context_->device.createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = most_handovers});
}

Slice Submission::reserve(std::size_t bytes) {
    const std::size_t size = round_up(std::max<std::size_t>(bytes, 1), stream_alignment);
    if (size > stream_.size) {
        stream_ = whole(std::make_shared<Buffer>(context_, std::max(size, stream_chunk), Memory::upload));
        in_use.push_back(stream_.buffer);
    }
    Slice slice{stream_.buffer, stream_.offset, bytes};
    stream_.offset += size;
    stream_.size -= size;
    return slice;
}

vk::DescriptorSet Submission::allocate_set(vk::DescriptorSetLayout layout) {
    const std::size_t pool = sets_used_++ / sets_per_pool;
    if (pool == descriptor_pools_.size()) {
        using Type = vk::DescriptorType;
        std::vector<vk::DescriptorPoolSize> sizes;
        for (const Type type : {Type::eUniformBuffer, Type::eCombinedImageSampler, Type::eStorageImage,
                                Type::eStorageBuffer, Type::eUniformTexelBuffer}) {
            sizes.push_back({type, sets_per_pool * most_bindings});
        }
        descriptor_pools_.push_back(context_->device.createDescriptorPool(
            {.maxSets = sets_per_pool, .poolSizeCount = count(sizes), .pPoolSizes = sizes.data()}));
    }
    // The pool frees its sets all at once, so the set is taken out of its owning wrapper.
    return context_->device
        .allocateDescriptorSets(
            {.descriptorPool = *descriptor_pools_[pool], .descriptorSetCount = 1, .pSetLayouts = &layout})[0]
        .release();
}

void Submission::write_timestamp() {
    if (context_->timestamp_bits == 0) return;
    if (timestamp_count_ == most_timestamps)
        fail(Code::limit, "a frame can time at most {} stages", most_timestamps - 1);
    if (timestamp_count_ == 0) commands.resetQueryPool(*timestamps_, 0, most_timestamps);
    commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *timestamps_, timestamp_count_++);
}

void Submission::label(const char* name) {
    if (!context_->has_labels) return;
    if (std::exchange(labelled_, name != nullptr)) commands.endDebugUtilsLabelEXT();
    if (name) commands.beginDebugUtilsLabelEXT({.pLabelName = name});
}

void Submission::hand_over() {
    if (*handovers_ && handover_count_ < most_handovers)
        commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *handovers_, handover_count_++);
}

void Submission::begin() {
    receipt = std::make_shared<Receipt>();
    commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    if (*handovers_) commands.resetQueryPool(*handovers_, 0, most_handovers);
}

void Submission::finish() {
    static_cast<void>(context_->device.waitForFences(*fence_, VK_TRUE, UINT64_MAX));  // No timeout, and faults throw.
    if (timestamp_count_ > 0) {
        constexpr std::size_t stride = sizeof(std::uint64_t);
        const auto [result, ticks] =
            timestamps_.getResults<std::uint64_t>(0, timestamp_count_, timestamp_count_ * stride, stride,
                                                  vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait);
        for (std::size_t index = 1; index < ticks.size(); ++index) {
            const auto elapsed =
                static_cast<double>((ticks[index] - ticks[index - 1]) & UINT64_MAX >> (64 - context_->timestamp_bits));
            receipt->intervals.push_back(elapsed * context_->properties.limits.timestampPeriod * 1e-6);
        }
    }
    receipt->finished = true;

    context_->device.resetFences(*fence_);
    pool_.reset();
    for (const auto& pool : descriptor_pools_) pool.reset();
    in_use.clear();
    stream_ = {};
    sets_used_ = timestamp_count_ = handover_count_ = 0;
    ready_to_present = nullptr;
}

Queue::~Queue() {
    // Even on a lost device, a frame's resources may go only after a wait for that frame has returned.
    for (const auto& submission : in_flight_) static_cast<void>(guarded([&] { submission->finish(); }));
}

std::unique_ptr<Submission> Queue::begin() try {
    if (in_flight_.size() >= frames_in_flight) finish_oldest();
    if (idle_.empty()) idle_.push_back(std::make_unique<Submission>(context_));
    std::unique_ptr<Submission> submission = std::move(idle_.back());
    idle_.pop_back();
    submission->begin();
    return submission;
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

void Queue::submit(std::unique_ptr<Submission> submission) try {
    submission->label(nullptr);
    submission->commands.end();
    const vk::PipelineStageFlags waiting_stage = vk::PipelineStageFlagBits::eColorAttachmentOutput;
    const std::uint32_t semaphores = submission->ready_to_present ? 1 : 0;
    context_->queue.submit(vk::SubmitInfo{.waitSemaphoreCount = semaphores,
                                          .pWaitSemaphores = &*submission->image_acquired,
                                          .pWaitDstStageMask = &waiting_stage,
                                          .commandBufferCount = 1,
                                          .pCommandBuffers = &*submission->commands,
                                          .signalSemaphoreCount = semaphores,
                                          .pSignalSemaphores = &submission->ready_to_present},
                           *submission->fence_);
    in_flight_.push_back(std::move(submission));
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

void Queue::wait(const Receipt& receipt) {
    while (!receipt.finished && !in_flight_.empty()) finish_oldest();
    if (!receipt.finished) fail(Code::device, "the frame never reached the device");
}

void Queue::drain() {
    while (!in_flight_.empty()) finish_oldest();
}

void Queue::finish_oldest() try {
    in_flight_.front()->finish();
    idle_.push_back(std::move(in_flight_.front()));
    in_flight_.pop_front();
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

}  // namespace tessera::gpu
