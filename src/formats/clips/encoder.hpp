#pragma once

#include <memory>

#include "formats/files.hpp"
#include "tessera/image.hpp"

namespace tessera {

struct ClipFormat {
    glm::ivec2 size;
    double fps;
};

/// Fills a file that outlives it.
class ClipEncoder {
public:
    ClipEncoder() = default;
    ClipEncoder(const ClipEncoder&) = delete;
    ClipEncoder& operator=(const ClipEncoder&) = delete;
    virtual ~ClipEncoder() = default;

    virtual void add(const Image& frame) = 0;
    virtual void finish() = 0;
};

std::unique_ptr<ClipEncoder> make_gif_encoder(const PartialFile& file, const ClipFormat& format);

enum class Container { mp4, webm };
std::unique_ptr<ClipEncoder> make_video_encoder(const PartialFile& file, const ClipFormat& format, Container container);

}  // namespace tessera
