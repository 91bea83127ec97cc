#pragma once

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "support/fingerprint.hpp"
#include "support/rect.hpp"

namespace tessera {

/// Something that may move, and the pixels that it touches.
struct Footprint {
    Fingerprint state;
    Rect pixels;
};

/// Keeps track of which parts of a kept picture are out of date.
class Redraw {
public:
    /// Returns rectangles, none overlapping, that bring `region` up to date. `rest` stands for all that the picture
    /// depends on but for the `movers`.
    std::vector<Rect> update(Fingerprint rest, const Rect& region, std::vector<Footprint> movers = {}) {
        const auto by_state = [](const Footprint& a, const Footprint& b) { return a.state.value() < b.state.value(); };
        std::ranges::sort(movers, by_state);
        std::vector<Footprint> changed;
        std::ranges::set_symmetric_difference(movers, movers_, std::back_inserter(changed), by_state);
        movers_ = std::move(movers);
        const Rect kept = std::exchange(region_, region).clipped(region);
        if (rest_.update(rest) || kept.empty()) return {region};

        std::vector<Rect> stale;
        for (const Footprint& mover : changed) absorb(stale, mover.pixels.clipped(kept));
        for (const Rect& strip :
             {Rect{region.min, {region.max.x, kept.min.y}}, Rect{{region.min.x, kept.max.y}, region.max},
              Rect{{region.min.x, kept.min.y}, {kept.min.x, kept.max.y}},
              Rect{{kept.max.x, kept.min.y}, {region.max.x, kept.max.y}}}) {
            if (!strip.empty()) stale.push_back(strip);
        }
        return stale;
    }

    [[nodiscard]] Fingerprint rest() const { return rest_; }

private:
    /// Each rectangle costs a pass, so those that touch become one, and so do all if there are many.
    static void absorb(std::vector<Rect>& rects, Rect rect) {
        constexpr std::size_t most = 8;
        if (rect.empty()) return;
        const auto touches = [&](const Rect& other) {
            return rects.size() >= most || !other.grown(1).clipped(rect).empty();
        };
        for (auto other = std::ranges::find_if(rects, touches); other != rects.end();
             other = std::ranges::find_if(rects, touches)) {
            rect = rect.joined(*other);
            rects.erase(other);
        }
        rects.push_back(rect);
    }

    Fingerprint rest_;
    Rect region_;
    std::vector<Footprint> movers_;
};

}  // namespace tessera
