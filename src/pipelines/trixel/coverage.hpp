#pragma once

#include <vector>

#include "gpu/pass.hpp"

namespace tessera {

/// The part of a canvas that some rectangles cover, as one span for each band of rows. An isometric scene fills
/// about half of its bounding box, and a pass that keeps to the bands skips the rest.
class Coverage {
public:
    Coverage() = default;
    explicit Coverage(const Rect& within) : within_(within), bands_(within.size().y / band_height + 1) {}

    void add(Rect rect) {
        rect = rect.clipped(within_);
        if (rect.empty()) return;
        for (int band = (rect.min.y - within_.min.y) / band_height; top_of(band) < rect.max.y; ++band) {
            bands_[band] =
                bands_[band].joined(rect.clipped({{rect.min.x, top_of(band)}, {rect.max.x, top_of(band + 1)}}));
        }
    }

    /// Adds a copy of `draw` for each band, scissored to `to_scissor` of it.
    template <class Map>
    void draw(gpu::DrawPass& pass, gpu::Draw draw, Map to_scissor) const {
        for (const Rect& band : bands_) {
            if (band.empty()) continue;
            draw.scissor = to_scissor(band);
            if (!draw.scissor->empty()) pass.draws.push_back(draw);
        }
    }

private:
    static constexpr int band_height = 32;
    [[nodiscard]] int top_of(int band) const { return within_.min.y + band * band_height; }

    Rect within_;
    std::vector<Rect> bands_;
};

}  // namespace tessera
