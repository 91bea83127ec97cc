// Images and buffers, as the rest of the library sees them: without Vulkan's headers.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <string>

namespace tessera::gpu {

enum class Format { rgba8, srgba8, bgra8, r32ui, rg32ui, rgba32ui, depth };

/// Any image can be sampled and copied. This is how else it gets its contents.
enum class Filled { by_drawing, by_compute, by_both, by_upload };

struct ImageSpec {
    glm::ivec2 size{1};
    Format format = Format::rgba8;
    int layers = 0;  // 0 is a plain 2D image; more is an array.
    Filled filled = Filled::by_drawing;
    bool mipmaps = false;

    bool operator==(const ImageSpec&) const = default;
};

enum class Memory { device, upload, readback };

struct Image;
struct Buffer;

// A frame holds on to what it uses, so a reference may be dropped at any time.
using ImageRef = std::shared_ptr<Image>;
using BufferRef = std::shared_ptr<Buffer>;

const ImageSpec& spec_of(const ImageRef& image);
/// For buffers in upload or readback memory.
std::span<std::byte> mapped(const BufferRef& buffer);

struct Slice {
    BufferRef buffer;
    std::size_t offset = 0;
    std::size_t size = 0;

    bool operator==(const Slice&) const = default;
};

Slice whole(const BufferRef& buffer);
inline std::span<std::byte> mapped(const Slice& slice) {
    return mapped(slice.buffer).subspan(slice.offset, slice.size);
}

struct Sampling {
    enum class Wrap { repeat, mirror, clamp };

    Wrap wrap_u = Wrap::clamp;
    Wrap wrap_v = Wrap::clamp;
    bool smooth = false;  // Where it is enlarged. Blending a mipmap as well would only blur it.
    bool mipmaps = false;

    bool operator==(const Sampling&) const = default;
};

}  // namespace tessera::gpu
