#include "snapshot/snapshot_cache.hpp"

#include "snapshot/sprites.hpp"

namespace tessera {

glm::dmat4 PlacedNode::voxel_matrix(int joint) const {
    const glm::dmat4 swap(glm::dmat3(voxel_from_world(glm::dvec3(1, 0, 0)), voxel_from_world(glm::dvec3(0, 1, 0)),
                                     voxel_from_world(glm::dvec3(0, 0, 1))));
    return swap * glm::dmat4(matrix(joint)) * glm::transpose(swap);
}

Snapshot SnapshotCache::take(const SceneData& scene, const DrawContents& contents, Seconds time,
                             const FieldSampler& sample_field) {
    place_things(scene);
    const auto ground = [&] { return items({DrawContents::Voxels::all}, {scene, time, sample_field}); };
    return {items(contents, {scene, time, sample_field, ground}), placed_, scene.scale()};
}

DrawItems SnapshotCache::items(const DrawContents& contents, const ItemSources& sources) try {
    return lists_.try_emplace(contents, contents).first->second.update(sources);
} catch (...) {
    lists_.erase(contents);
    throw;
}

void SnapshotCache::place_things(const SceneData& scene) {
    stamps_.resize(scene.nodes().room());
    const auto changes = scene.log().since(revision_);
    for (std::uint32_t index = 0; !changes && index < stamps_.size(); ++index)
        place(scene, index, Change::Kind::contents);
    for (const auto [kind, index] : changes.value_or(std::span<const Change>())) {
        if (kind != Change::Kind::material) place(scene, index, kind);
    }
    revision_ = scene.log().revision();
}

void SnapshotCache::place(const SceneData& scene, std::uint32_t index, Change::Kind kind) {
    const NodeId id = scene.nodes().id_at(index);
    if (kind == Change::Kind::contents) {
        placed_.nodes.erase(std::exchange(stamps_[index], 0));
        placed_.lights.erase(index);
        placed_.sprites.erase(index);
    }
    const NodeData* data = scene.nodes().find(id);
    if (!data || !data->inherited.shown) return;

    const Node& node = data->node;
    const Inherited& inherited = data->inherited;
    const glm::mat4& world = inherited.world_from_node;
    if (node.light) placed_.lights[index] = {*node.light, world};
    if (data->sprite_material)
        placed_.sprites[index] = {world[3], sprite_reach(*data) * glm::length(world[1]), inherited.mover};
    if (stamps_[index] != id.stamp) {
        if (kind != Change::Kind::contents || !(data->model || node.shape || node.text || node.canvas)) return;
        placed_.nodes[stamps_[index] = id.stamp] = {id,
                                                    node.name,
                                                    node.entity,
                                                    data->model,
                                                    node.shape,
                                                    node.text,
                                                    node.canvas,
                                                    inherited.parent_canvas,
                                                    inherited.outlines,
                                                    inherited.swaps,
                                                    inherited.mover};
    }
    PlacedNode& placed = placed_.nodes.at(id.stamp);
    placed.world_from_node = world;
    placed.world_from_joint.clear();
    for (int joint = 0; joint < std::ssize(data->skin.joints); ++joint)
        placed.world_from_joint.push_back(scene.joint_matrix(*data, joint));
}

}  // namespace tessera
