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
        std::vector<Footprint> old = std::exchange(movers_, std::move(movers));
        const Rect kept = std::exchange(region_, region).clipped(region);
        if (rest_.update(rest) || kept.empty()) return {region};

        std::vector<Rect> stale;
        for_each_change(old, [&](const Footprint& mover) { absorb(stale, mover.pixels.clipped(kept)); });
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
    /// Visits the movers that are in only one of the old and the new list.
    template <class Visit>
    void for_each_change(std::vector<Footprint>& old, Visit visit) const {
        const auto state_of = [](const Footprint& mover) { return mover.state.value(); };
        if (old.size() == movers_.size()) {  // Then they are nearly always the same ones, in the same order.
            for (std::size_t index = 0; index < old.size(); ++index) {
                if (old[index].state == movers_[index].state) continue;
                visit(old[index]);
                visit(movers_[index]);
            }
            return;
        }
        std::vector<Footprint> now = movers_;
        std::vector<Footprint> changed;
        for (auto* list : {&old, &now}) std::ranges::sort(*list, {}, state_of);
        std::ranges::set_symmetric_difference(old, now, std::back_inserter(changed), {}, state_of, state_of);
        std::ranges::for_each(changed, visit);
    }

    /// Each rectangle costs a pass, so those that touch become one, and so do all if there are many.
    static void absorb(std::vector<Rect>& rects, Rect rect) {
        constexpr std::size_t most = 8;
        if (rect.empty() || (!rects.empty() && rects.back().contains(rect))) return;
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
