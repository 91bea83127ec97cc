#include "geometry/bvh.hpp"

#include <algorithm>

#include "geometry/math.hpp"

namespace tessera {

Bvh::Bvh(std::span<const Bounds> boxes) {
    std::vector<Entry> entries;
    for (const Bounds& box : boxes) entries.push_back({box.center(), static_cast<std::uint32_t>(entries.size())});
    if (!entries.empty()) build(entries, boxes);
}

Bounds Bvh::build(std::span<Entry> entries, std::span<const Bounds> boxes) {
    constexpr std::size_t leaf_size = 8;
    const std::size_t at = nodes_.size();
    nodes_.emplace_back();
    Node node;
    if (entries.size() <= leaf_size) {
        node.first = static_cast<std::uint32_t>(indices_.size());
        node.count = static_cast<std::uint32_t>(entries.size());
        for (const Entry& entry : entries) node.bounds.include(boxes[indices_.emplace_back(entry.index)]);
    } else {
        Bounds centers;
        for (const Entry& entry : entries) centers.include(entry.center);
        const std::size_t half = entries.size() / 2;
        std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis = longest_axis(centers)](const Entry& entry) { return entry.center[axis]; });
        node.bounds = build(entries.first(half), boxes);
        node.bounds.include(build(entries.subspan(half), boxes));
    }
    node.after = static_cast<std::uint32_t>(nodes_.size());
    return (nodes_[at] = node).bounds;
}

}  // namespace tessera
