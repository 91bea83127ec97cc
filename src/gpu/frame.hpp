#pragma once

#include <memory>
#include <span>

#include "gpu/device.hpp"
#include "gpu/pass.hpp"
#include "gpu/std140.hpp"

namespace tessera::gpu {

class Submission;

/// Records one frame's work, in order, with the barriers that it needs.
class Frame {
public:
    /// Waits if two frames are already in flight.
    explicit Frame(Device& device);
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    /// An abandoned frame still runs what it recorded, because kept images and their layouts already count on it.
    ~Frame();

    [[nodiscard]] Device& device() const { return device_; }

    /// Copies data to where this frame's passes can read it.
    Slice stream(std::span<const std::byte> bytes);
    /// Room there, to be filled through `mapped`.
    Slice reserve(std::size_t size);
    /// A uniform block whose one member has the type of `block`.
    template <class Block>
    Binding uniforms(const Block& block) {
        const Slice slice = reserve(Std140::write(block));
        Std140::write(block, mapped(slice));
        return {.slice = slice};
    }

    struct Patch {
        std::span<const std::byte> bytes;
        std::size_t offset = 0;
    };
    /// The patches must not overlap.
    void upload(const BufferRef& buffer, std::span<const Patch> patches);
    /// A new buffer on the device.
    BufferRef upload(std::span<const std::byte> bytes);
    /// Fills the top level and derives any mipmaps.
    void upload(const ImageRef& image, std::span<const std::byte> pixels);
    /// The returned buffer holds the pixels, of one word each or of four, once this frame has finished.
    BufferRef read_back(const ImageRef& image, std::optional<Rect> area = {});
    struct Region {
        Rect area;
        int from_layer = 0;
        int to_layer = 0;
        glm::ivec2 shift{0};  // From `area` to where it goes.
    };
    /// Between images of one format. The places that are written must not overlap.
    void copy(const ImageRef& from, const ImageRef& to, std::span<const Region> regions);
    /// Fills a colour image with zeros.
    void clear(const ImageRef& image);

    /// The host's image, to be overwritten after all earlier work on the queue. None gives none.
    ImageRef borrow(const HostImage& image, const ImageSpec& spec);
    /// Makes all later work on the queue wait for it.
    void hand_back(const ImageRef& borrowed, const HostImage& image);

    /// Passes given together must not depend on each other, and may overlap on the device.
    void run(std::span<const DrawPass> passes);
    void run(std::span<const ComputePass> passes);
    void run(const DrawPass& pass) { run(std::span(&pass, 1)); }
    void run(const ComputePass& pass) { run(std::span(&pass, 1)); }
    [[nodiscard]] int pass_count() const { return pass_count_; }

    /// Of all the uploads so far.
    [[nodiscard]] std::size_t uploaded_bytes() const { return uploaded_bytes_; }

    /// Lets all earlier work finish and notes the time.
    void mark();
    /// Names the commands from here to the next label, for a graphics debugger.
    void label(const std::string& name);

    [[nodiscard]] std::shared_ptr<const Receipt> receipt() const;
    void submit();
    void submit_and_wait();

private:
    friend class Swapchain;

    Device& device_;
    std::unique_ptr<Submission> submission_;
    int pass_count_ = 0;
    std::size_t uploaded_bytes_ = 0;
};

}  // namespace tessera::gpu
