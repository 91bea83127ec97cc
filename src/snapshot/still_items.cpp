#include "snapshot/still_items.hpp"

#include <utility>

namespace tessera {

void erase_all(std::vector<const DrawItem*>& items, std::vector<const DrawItem*>& removed) {
    if (removed.empty()) return;
    std::ranges::sort(removed);
    std::erase_if(items, [&](const DrawItem* item) { return std::ranges::binary_search(removed, item); });
    removed.clear();
}

void StillItems::add(const DrawItem& item) {
    waiting_.push_back(&item);
    added_ = true;
    bounds_.include(item.bounds);
}

void StillItems::remove(const DrawItem& item) {
    const auto at =
        static_cast<std::size_t>(std::lower_bound(orders_.begin(), orders_.end(), item.order) - orders_.begin());
    if (at < indexed_.size() && indexed_[at] == &item) {
        indexed_[at] = nullptr;
        ++removed_count_;
    } else {
        withdrawn_.push_back(&item);
    }
    bounds_may_shrink_ |=
        glm::any(glm::equal(item.bounds.min, bounds_.min) || glm::equal(item.bounds.max, bounds_.max));
}

void StillItems::settle() {
    constexpr std::size_t most_waiting = 256;
    erase_all(waiting_, withdrawn_);
    if (std::exchange(added_, false)) std::ranges::sort(waiting_, in_draw_order);
    if (waiting_.size() > most_waiting || 2 * removed_count_ > indexed_.size()) rebuild();
    if (!std::exchange(bounds_may_shrink_, false)) return;

    // Only boxes that stick out of what has been found so far are opened.
    const Bounds before = std::exchange(bounds_, {});
    const auto sticks_out = [&](const Bounds& box) {
        return glm::any(glm::lessThan(box.min, bounds_.min) || glm::greaterThan(box.max, bounds_.max));
    };
    search(sticks_out, [&](const DrawItem& item) {
        bounds_.include(item.bounds);
        return bounds_.min != before.min || bounds_.max != before.max;
    });
}

void StillItems::rebuild() {
    std::erase(indexed_, nullptr);
    indexed_ = merged(std::move(indexed_), waiting_, [](const Bounds& /*bounds*/) { return true; });
    waiting_.clear();
    removed_count_ = 0;
    orders_.clear();
    std::vector<Bounds> boxes;
    for (const DrawItem* item : indexed_) {
        orders_.push_back(item->order);
        boxes.push_back(item->bounds);
    }
    bvh_ = Bvh(boxes);
}

void StillItems::list_users(std::uint32_t material, std::vector<std::uint32_t>& nodes) const {
    for (const DrawItem::Order& order :
         std::span(std::ranges::lower_bound(orders_, material, {}, &DrawItem::Order::material),
                   std::ranges::upper_bound(orders_, material, {}, &DrawItem::Order::material)))
        nodes.push_back(order.node);
    for (const DrawItem* item : waiting_) {
        if (item->order.material == material) nodes.push_back(item->order.node);
    }
}

}  // namespace tessera
