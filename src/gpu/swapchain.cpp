#include "gpu/swapchain.hpp"

#include "gpu/barriers.hpp"
#include "gpu/queue.hpp"
#include "support/failure.hpp"

namespace tessera::gpu {
namespace {

/// Pictures are already display-encoded, so the window must not encode them again.
Format choose_format(const std::vector<vk::SurfaceFormatKHR>& offered) {
    for (const Format format : {Format::bgra8, Format::rgba8}) {
        const vk::SurfaceFormatKHR wanted{to_vulkan(format), vk::ColorSpaceKHR::eSrgbNonlinear};
        if (std::ranges::find(offered, wanted) != offered.end()) return format;
    }
    fail(Code::device, "the window offers no 8-bit sRGB format");
}

}  // namespace

struct Swapchain::State {
    vk::raii::SurfaceKHR surface;
    vk::raii::SwapchainKHR chain{nullptr};
    std::vector<ImageRef> images;
    std::vector<vk::raii::Semaphore> drawn;  // One for each image.
    glm::ivec2 built_for{0};                 // Zero when the chain must be rebuilt.
};

Swapchain::Swapchain(Device& device, const std::function<VkSurfaceKHR_T*(VkInstance_T*)>& create_surface)
    : device_(device) {
    const vk::raii::Instance& instance = device.context_->instance;
    state_ = std::make_unique<State>(State{.surface = {instance, create_surface(*instance)}});
}

Swapchain::~Swapchain() {
    static_cast<void>(guarded([&] { device_.context_->queue.waitIdle(); }));
    static_cast<void>(guarded([&] { device_.queue_->drain(); }));
}

void Swapchain::rebuild(glm::ivec2 size) {
    const Context& context = *device_.context_;
    device_.queue_->drain();
    context.queue.waitIdle();

    const auto limits = context.physical.getSurfaceCapabilitiesKHR(*state_->surface);
    const vk::Extent2D extent{
        std::clamp(to_extent(size).width, limits.minImageExtent.width, limits.maxImageExtent.width),
        std::clamp(to_extent(size).height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    if (extent.width == 0 || extent.height == 0) throw vk::OutOfDateKHRError("the window has just lost its area");
    // The lowest bit is opaque, where that is offered.
    const auto blends = static_cast<VkCompositeAlphaFlagsKHR>(limits.supportedCompositeAlpha);
    const Format format = choose_format(context.physical.getSurfaceFormatsKHR(*state_->surface));
    const std::uint32_t most_images = limits.maxImageCount == 0 ? UINT32_MAX : limits.maxImageCount;
    state_->images.clear();
    state_->drawn.clear();
    state_->chain = context.device.createSwapchainKHR(
        {.surface = *state_->surface,
         .minImageCount = std::clamp(3U, limits.minImageCount, most_images),
         .imageFormat = to_vulkan(format),
         .imageExtent = extent,
         .imageArrayLayers = 1,
         .imageUsage = vk::ImageUsageFlagBits::eColorAttachment,
         .preTransform = limits.currentTransform,
         .compositeAlpha = static_cast<vk::CompositeAlphaFlagBitsKHR>(blends & -blends),
         .presentMode = vk::PresentModeKHR::eFifo,
         .clipped = VK_TRUE,
         .oldSwapchain = *state_->chain});
    const ImageSpec spec{.size = glm::ivec2(extent.width, extent.height), .format = format};
    for (const auto handle : state_->chain.getImages()) {
        state_->images.push_back(std::make_shared<Image>(device_.context_, spec, vk::Image(handle)));
        state_->drawn.push_back(context.device.createSemaphore({}));
    }
    state_->built_for = size;
}

void Swapchain::show(glm::ivec2 size, const std::function<void(Frame&, const ImageRef&)>& draw) try {
    if (size.x <= 0 || size.y <= 0) return;
    // Some drivers never report that a window changed size.
    if (size != state_->built_for) rebuild(size);

    Frame frame(device_);
    Submission& submission = *frame.submission_;
    // A hidden window may never give an image back, and its events must still be read.
    constexpr std::uint64_t patience = 100'000'000;  // Nanoseconds.
    const auto [acquired, index] = state_->chain.acquireNextImage(patience, *submission.image_acquired);
    if (acquired == vk::Result::eTimeout || acquired == vk::Result::eNotReady) return;
    submission.ready_to_present = *state_->drawn[index];
    state_->built_for = {0, 0};  // Should drawing fail, only a new chain gets the image back.

    const ImageRef& image = state_->images[index];
    image->layout = vk::ImageLayout::eUndefined;
    image->last_writers = vk::PipelineStageFlagBits::eColorAttachmentOutput;  // Where the frame waits for it.
    image->last_writes = {};
    draw(frame, image);
    Barriers barriers;
    barriers.read(image, vk::PipelineStageFlagBits::eBottomOfPipe, vk::ImageLayout::ePresentSrcKHR);
    barriers.record(submission.commands, submission.in_use);
    frame.submit();

    const vk::Result result = device_.context_->queue.presentKHR({.waitSemaphoreCount = 1,
                                                                  .pWaitSemaphores = &*state_->drawn[index],
                                                                  .swapchainCount = 1,
                                                                  .pSwapchains = &*state_->chain,
                                                                  .pImageIndices = &index});
    if (result == vk::Result::eSuccess) state_->built_for = size;
} catch (const vk::OutOfDateKHRError&) {
    state_->built_for = {0, 0};
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

}  // namespace tessera::gpu
