#pragma once

#include "snapshot/draw_list.hpp"

namespace tessera {

/// Takes snapshots of one scene, which it only reads, and keeps what they share. It belongs to one thread at a time.
class SnapshotCache {
public:
    /// `time` is that of sprites and particles. Without `sample_field`, custom shapes have no triangles.
    Snapshot take(const SceneData& scene, const DrawContents& contents, Seconds time = {},
                  const FieldSampler& sample_field = {});

private:
    DrawItems items(const DrawContents& contents, const ItemSources& sources);
    void place_things(const SceneData& scene);
    void place(const SceneData& scene, std::uint32_t index, Change::Kind kind);

    std::map<DrawContents, DrawList> lists_;
    PlacedThings placed_;
    std::vector<std::uint64_t> stamps_;  // By a node's index: its key in `placed_.nodes`, or 0.
    std::uint64_t revision_ = 0;
};

}  // namespace tessera
