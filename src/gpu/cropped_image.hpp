#pragma once

#include <array>
#include <utility>

#include "gpu/frame.hpp"

namespace tessera::gpu {

/// One rectangle of a larger picture, so that the rest takes no memory.
struct CroppedImage {
    ImageRef image;
    Rect area;  // In the larger picture's pixels.

    /// Makes it hold just `wanted`. Where that overlaps what it held, the pixels stay.
    void crop_to(Frame& frame, const Rect& wanted, Format format, Filled filled = Filled::by_drawing) {
        if (image && wanted == area) return;
        const ImageRef old = std::exchange(image, frame.device().create_image({wanted.size(), format, 0, filled}));
        const Rect shared = area.clipped(wanted);
        if (old && !shared.empty())
            frame.copy(old, image, std::array{Frame::Region{shared.moved(-area.min), 0, 0, area.min - wanted.min}});
        area = wanted;
    }
};

}  // namespace tessera::gpu
