#pragma once

#include "scene/scene_data.hpp"
#include "snapshot/draw_items.hpp"
#include "snapshot/snapshot.hpp"
#include "voxels/shapes.hpp"

namespace tessera {

/// What making items needs besides the scene.
struct ItemSources {
    const SceneData& scene;
    Seconds time;
    const FieldSampler& sample_field;
    std::function<DrawItems()> ground;  // What particles can be dropped onto.
};

/// What was costly to make for one node, and may serve again.
struct NodeMeshes {
    std::shared_ptr<const SampledShape> shape;
    Fingerprint sprite_state;
    std::shared_ptr<const MeshData> sprite;
};

/// Turns nodes into draw items.
class ItemMaker {
public:
    explicit ItemMaker(const DrawContents& contents);

    /// Posed. None if the node is hidden.
    std::vector<DrawItem> items_of(NodeId id, NodeMeshes& kept, const ItemSources& sources);
    /// Brings an item up to date with a node whose pose has changed.
    static void pose(DrawItem& item, const NodeData& data, const SceneData& scene);

    [[nodiscard]] std::span<const std::weak_ptr<const NumberedRamp>> ramps() const { return ramps_; }

private:
    void add_voxels(std::vector<DrawItem>& items, const VoxelModel& model, float scale, bool jointed) const;
    std::shared_ptr<const SampledShape> sampled(const Node& node, const FieldSampler& sample_field);
    std::shared_ptr<const NumberedRamp> numbered(const std::vector<Pixel>& colors);

    DrawContents contents_;
    std::array<std::shared_ptr<const ResolvedMaterial>, 4> voxel_materials_;
    std::map<std::uint64_t, std::weak_ptr<const SampledShape>> shapes_;  // Those that are alike are sampled once.
    std::size_t shapes_in_use_ = 0;                                      // When they were last counted.
    std::vector<std::weak_ptr<const NumberedRamp>> ramps_;
};

}  // namespace tessera
