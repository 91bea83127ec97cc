#pragma once

#include <map>

#include "snapshot/still_items.hpp"

namespace tessera {

/// Where a node's still items have been added, removed or changed within one generation.
struct StillEdit {
    Bounds bounds;
    Fingerprint state;         // Changes with each such edit.
    Fingerprint shadow_state;  // And this with each that changes a shadow.
};

/// All that one frame draws as triangles. It refers to a DrawList, and is good until that is next updated.
struct DrawItems {
    enum class Which { all, stills, movers };

    const StillItems* stills = nullptr;
    std::span<const DrawItem* const> movers;  // In draw order.
    /// A kept picture of the still items holds while `generation` does, but for where `edits` have changed.
    Fingerprint generation;
    const std::map<std::uint64_t, StillEdit>* edits = nullptr;
    Bounds bounds;
    std::span<const std::weak_ptr<const NumberedRamp>> ramps;
    bool has_ramps = false;
    bool has_glass = false;

    /// In draw order, those whose bounds `reaches` holds for. It must then also hold for any box round them.
    template <class Reaches>
    [[nodiscard]] std::vector<const DrawItem*> in_order(Reaches reaches, Which which = Which::all) const {
        return StillItems::merged(which == Which::movers ? std::vector<const DrawItem*>() : stills->in_order(reaches),
                                  which == Which::stills ? movers.first(0) : movers, reaches);
    }

    [[nodiscard]] std::vector<const DrawItem*> in_order() const {
        return in_order([](const Bounds& /*bounds*/) { return true; });
    }

    /// In no order, and `reaches` may grow stricter on the way.
    template <class Reaches, class Visit>
    void for_each(Reaches reaches, Visit visit) const {
        stills->search(reaches, [&](const DrawItem& item) { return visit(item), true; });
        for (const DrawItem* item : movers) {
            if (reaches(item->bounds)) visit(*item);
        }
    }
};

/// Copies of a frame's movers, for a pipeline that draws them a little way from where they are.
class ShiftedMovers {
public:
    /// Puts them in the place of `items`' own, until the next call.
    template <class ShiftOf>
    void replace(DrawItems& items, ShiftOf shift_of) {
        copies_.clear();
        for (const DrawItem* mover : items.movers) copies_.emplace_back(*mover).move_by(shift_of(*mover));
        pointers_.clear();
        for (const DrawItem& copy : copies_) pointers_.push_back(&copy);
        items.movers = pointers_;
    }

private:
    std::vector<DrawItem> copies_;
    std::vector<const DrawItem*> pointers_;
};

}  // namespace tessera
