#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tessera/space.hpp"

namespace tessera {

/// A bounding volume hierarchy over boxes that do not move.
class Bvh {
public:
    Bvh() = default;
    explicit Bvh(std::span<const Bounds> boxes);

    /// Gives `visit` the index of every box that `reaches` may hold for, and of a few beside them, until it returns
    /// false. Returns whether it came to the end.
    template <class Reaches, class Visit>
    bool search(Reaches reaches, Visit visit) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool entered = reaches(node.bounds);
            for (const std::uint32_t index : std::span(indices_).subspan(node.first, entered ? node.count : 0)) {
                if (!visit(index)) return false;
            }
            at = entered ? at + 1 : node.after;
        }
        return true;
    }

private:
    /// Nodes are stored depth first.
    struct Node {
        Bounds bounds;
        std::uint32_t first = 0;  // A leaf's run of indices.
        std::uint32_t count = 0;
        std::uint32_t after = 0;  // The next node that is not a descendant.
    };
    struct Entry {
        glm::vec3 center;
        std::uint32_t index;
    };

    Bounds build(std::span<Entry> entries, std::span<const Bounds> boxes);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace tessera
