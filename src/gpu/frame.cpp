// A frame's life, and its copies to and from the device. Its passes are in frame_passes.cpp.
#include "gpu/frame.hpp"

#include "gpu/barriers.hpp"
#include "gpu/queue.hpp"
#include "support/failure.hpp"
#include "tessera/vulkan.hpp"

namespace tessera::gpu {
namespace {

using Access = vk::AccessFlagBits;
using Stage = vk::PipelineStageFlagBits;

vk::ImageSubresourceLayers level_of(const Image& image, std::uint32_t level) {
    return {image.everything().aspectMask, level, 0, 1};
}

vk::BufferImageCopy top_level(const Image& image, const Rect& area, std::size_t buffer_offset) {
    const vk::Extent2D extent = to_extent(area.size());
    return {.bufferOffset = buffer_offset,
            .imageSubresource = level_of(image, 0),
            .imageOffset = {area.min.x, area.min.y, 0},
            .imageExtent = {extent.width, extent.height, 1}};
}

std::array<vk::Offset3D, 2> corners(const Image& image, std::uint32_t level) {
    return {{{0, 0, 0}, {std::max(image.spec.size.x >> level, 1), std::max(image.spec.size.y >> level, 1), 1}}};
}

}  // namespace

Frame::Frame(Device& device) : device_(device), submission_(device.queue_->begin()) {}

Frame::~Frame() {
    // The fault that cut this frame short is the one to report.
    if (submission_) static_cast<void>(guarded([&] { submit(); }));
}

Slice Frame::reserve(std::size_t size) { return submission_->reserve(size); }

Slice Frame::stream(std::span<const std::byte> bytes) {
    Slice slice = reserve(bytes.size());
    std::ranges::copy(bytes, mapped(slice).begin());
    return slice;
}

void Frame::upload(const BufferRef& buffer, std::span<const Patch> patches) {
    if (patches.empty()) return;
    Barriers barriers;
    barriers.write(buffer, Stage::eTransfer, Access::eTransferWrite);
    barriers.record(submission_->commands, submission_->in_use);
    for (const Patch& patch : patches) {
        const Slice staged = stream(patch.bytes);
        submission_->commands.copyBuffer(*staged.buffer->handle, *buffer->handle,
                                         vk::BufferCopy{staged.offset, patch.offset, staged.size});
        uploaded_bytes_ += staged.size;
    }
}

BufferRef Frame::upload(std::span<const std::byte> bytes) {
    BufferRef buffer = device_.create_buffer(bytes.size());
    upload(buffer, std::array{Patch{bytes}});
    return buffer;
}

void Frame::copy(const ImageRef& from, const ImageRef& to, std::span<const Region> regions) {
    if (regions.empty()) return;
    Barriers barriers;
    barriers.read(from, Stage::eTransfer, vk::ImageLayout::eTransferSrcOptimal);
    barriers.write(to, Stage::eTransfer, Access::eTransferWrite, vk::ImageLayout::eTransferDstOptimal);
    barriers.record(submission_->commands, submission_->in_use);
    std::vector<vk::ImageCopy> copies;
    for (const auto& [area, from_layer, to_layer, shift] : regions) {
        const vk::BufferImageCopy part = top_level(*from, area, 0);
        vk::ImageCopy& copy = copies.emplace_back(vk::ImageCopy{part.imageSubresource,
                                                                part.imageOffset,
                                                                part.imageSubresource,
                                                                {area.min.x + shift.x, area.min.y + shift.y, 0},
                                                                part.imageExtent});
        copy.srcSubresource.baseArrayLayer = static_cast<std::uint32_t>(from_layer);
        copy.dstSubresource.baseArrayLayer = static_cast<std::uint32_t>(to_layer);
    }
    submission_->commands.copyImage(from->handle, from->layout, to->handle, to->layout, copies);
}

void Frame::clear(const ImageRef& image) {
    Barriers barriers;
    barriers.write(image, Stage::eTransfer, Access::eTransferWrite, vk::ImageLayout::eTransferDstOptimal);
    barriers.record(submission_->commands, submission_->in_use);
    submission_->commands.clearColorImage(image->handle, image->layout, {.uint32 = std::array{0U, 0U, 0U, 0U}},
                                          image->everything());
}

void Frame::upload(const ImageRef& image, std::span<const std::byte> pixels) {
    const Slice staged = stream(pixels);
    uploaded_bytes_ += staged.size;
    constexpr auto written = vk::ImageLayout::eTransferDstOptimal;
    constexpr auto read = vk::ImageLayout::eTransferSrcOptimal;
    const vk::raii::CommandBuffer& commands = submission_->commands;
    Barriers barriers;
    barriers.write(image, Stage::eTransfer, Access::eTransferWrite, written);
    barriers.record(commands, submission_->in_use);
    commands.copyBufferToImage(*staged.buffer->handle, image->handle, written,
                               top_level(*image, {.max = image->spec.size}, staged.offset));

    // Each level is read to write the next, so here they change layout one at a time.
    for (std::uint32_t level = 0; level < image->levels; ++level) {
        if (level > 0) {
            const vk::ImageBlit halving{level_of(*image, level - 1), corners(*image, level - 1),
                                        level_of(*image, level), corners(*image, level)};
            commands.blitImage(image->handle, read, image->handle, written, halving, vk::Filter::eLinear);
        }
        vk::ImageMemoryBarrier done = image->transition(Access::eTransferWrite, Access::eTransferRead, read);
        done.subresourceRange.baseMipLevel = level;
        done.subresourceRange.levelCount = 1;
        commands.pipelineBarrier(Stage::eTransfer, Stage::eTransfer, {}, {}, {}, done);
    }
    image->layout = read;
}

BufferRef Frame::read_back(const ImageRef& image, std::optional<Rect> area) {
    const Rect copied = area.value_or(Rect{.max = image->spec.size});
    const std::size_t words = image->spec.format == Format::rgba32ui ? 4 : 1;
    BufferRef buffer = device_.create_buffer(4 * words * copied.size().x * copied.size().y, Memory::readback);
    Barriers before;
    before.read(image, Stage::eTransfer, vk::ImageLayout::eTransferSrcOptimal);
    before.write(buffer, Stage::eTransfer, Access::eTransferWrite);
    before.record(submission_->commands, submission_->in_use);
    submission_->commands.copyImageToBuffer(image->handle, image->layout, *buffer->handle,
                                            top_level(*image, copied, 0));
    Barriers after;
    after.read(buffer, Stage::eHost);
    after.record(submission_->commands, submission_->in_use);
    return buffer;
}

ImageRef Frame::borrow(const HostImage& image, const ImageSpec& spec) {
    if (!image.image) return nullptr;
    if (image.layout == VK_IMAGE_LAYOUT_UNDEFINED || image.layout == VK_IMAGE_LAYOUT_PREINITIALIZED)
        fail("an image cannot be left in an undefined layout");
    auto borrowed = std::make_shared<Image>(device_.context_, spec, vk::Image(image.image));
    borrowed->last_writers = Stage::eAllCommands;
    borrowed->last_writes = Access::eMemoryWrite;
    return borrowed;
}

void Frame::hand_back(const ImageRef& borrowed, const HostImage& image) {
    if (!borrowed) return;
    Barriers barriers;
    barriers.write(borrowed, Stage::eAllCommands, Access::eMemoryWrite, static_cast<vk::ImageLayout>(image.layout));
    barriers.record(submission_->commands, submission_->in_use);
}

void Frame::mark() {
    const auto settle = [&] {
        submission_->commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands, {}, {}, {}, {});
    };
    settle();
    submission_->write_timestamp();
    settle();
}

void Frame::label(const std::string& name) { submission_->label(name.c_str()); }

std::shared_ptr<const Receipt> Frame::receipt() const { return submission_->receipt; }

void Frame::submit() { device_.queue_->submit(std::move(submission_)); }

void Frame::submit_and_wait() {
    const auto pending = receipt();
    submit();
    device_.wait(*pending);
}

}  // namespace tessera::gpu
