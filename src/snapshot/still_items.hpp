#pragma once

#include <algorithm>
#include <bit>

#include "geometry/bvh.hpp"
#include "snapshot/draw_item.hpp"

namespace tessera {

inline bool in_draw_order(const DrawItem* a, const DrawItem* b) { return a->order < b->order; }

/// The draw items that do not move, in a BVH. Those added since it was built wait beside it, until there are many.
class StillItems {
public:
    /// The items must last until they are removed. Call `settle` before searching again.
    void add(const DrawItem& item);
    void remove(const DrawItem& item);
    void settle();

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// In no order, those whose bounds `reaches` holds for, until `visit` returns false. Returns whether it never did.
    template <class Reaches, class Visit>
    bool search(Reaches reaches, Visit visit) const {
        const auto consider = [&](const DrawItem* item) { return !item || !reaches(item->bounds) || visit(*item); };
        return bvh_.search(reaches, [&](std::uint32_t index) { return consider(indexed_[index]); }) &&
               std::ranges::all_of(waiting_, consider);
    }

    template <class Reaches>
    std::vector<const DrawItem*> in_order(Reaches reaches) const {
        constexpr std::size_t word = 64;
        std::vector<std::uint64_t> marks(indexed_.size() / word + 1);  // Quicker than sorting what is found.
        bvh_.search(reaches, [&](std::uint32_t index) {
            if (indexed_[index] && reaches(indexed_[index]->bounds))
                marks[index / word] |= std::uint64_t{1} << index % word;
            return true;
        });
        std::vector<const DrawItem*> found;
        for (std::size_t at = 0; at < marks.size(); ++at) {
            for (std::uint64_t left = marks[at]; left != 0; left &= left - 1)
                found.push_back(indexed_[at * word + std::countr_zero(left)]);
        }
        return merged(std::move(found), waiting_, reaches);
    }

    /// Adds those of `more` that `reaches` holds for. Both lists are in draw order.
    template <class Reaches>
    static std::vector<const DrawItem*> merged(std::vector<const DrawItem*> items,
                                               std::span<const DrawItem* const> more, Reaches reaches) {
        const std::ptrdiff_t before = std::ssize(items);
        std::ranges::copy_if(more, std::back_inserter(items), reaches, &DrawItem::bounds);
        std::ranges::inplace_merge(items, items.begin() + before, in_draw_order);
        return items;
    }

    /// Adds the index of each node that has an item of that material of the scene's.
    void list_users(std::uint32_t material, std::vector<std::uint32_t>& nodes) const;

private:
    void rebuild();

    std::vector<const DrawItem*> indexed_;  // In draw order; null once removed.
    std::vector<DrawItem::Order> orders_;   // Of those, removed or not.
    Bvh bvh_;
    std::size_t removed_count_ = 0;
    std::vector<const DrawItem*> waiting_;
    std::vector<const DrawItem*> withdrawn_;  // From `waiting_`, which still lists them.
    bool added_ = false;
    Bounds bounds_;
    bool bounds_may_shrink_ = false;
};

/// Takes `removed` out of `items`, and empties it. Neither is looked into, so the items may be gone.
void erase_all(std::vector<const DrawItem*>& items, std::vector<const DrawItem*>& removed);

}  // namespace tessera
