#include "scene/scene_data.hpp"

#include <random>
#include <tuple>

#include "scene/math.hpp"

namespace tessera {

// Stamps start at a random place so that scenes can tell their handles apart without a global counter.
// Only their equality and order are ever used, so no picture depends on them.
SceneData::SceneData()
    : last_stamp_(std::uint64_t{std::random_device()()} << 31),
      plain_finish_(std::make_shared<const Finish>(Finish{.stamp = new_stamp()})) {}

const glm::mat4& SceneData::world_from_node(NodeId id) {
    place_nodes();
    return nodes.at(id).world_from_node;
}

glm::mat4 SceneData::joint_matrix(const NodeData& node, int joint) {
    const NodeData* found =
        joint >= 0 && joint < std::ssize(node.skin.joints) ? nodes.find(node.skin.joints[joint]) : nullptr;
    return found ? found->world_from_node * node.skin.joint_from_mesh[joint] : node.world_from_node;
}

std::span<const NodeId> SceneData::figures() {
    parts();
    return figures_;
}

std::span<const Part> SceneData::parts() {
    if (posed_) return parts_;
    place_nodes();
    list_parts();
    bounds_ = {};
    state_ = Fingerprint::of(parts_.size());
    for (Part& part : parts_) {
        pose(part);
        bounds_.include(part.bounds);
        state_.add(part.state);
    }
    posed_ = true;
    return parts_;
}

const Bounds& SceneData::bounds() {
    parts();
    return bounds_;
}

Fingerprint SceneData::state() {
    parts();
    return state_;
}

void SceneData::place_nodes() {
    if (placed_) return;
    std::vector<NodeId> pending = nodes.ids();
    std::erase_if(pending, [&](NodeId id) { return static_cast<bool>(nodes.at(id).node.parent); });
    while (!pending.empty()) {
        NodeData& data = nodes.at(pending.back());
        pending.pop_back();
        const NodeData* parent = nodes.find(data.node.parent);
        const glm::mat4 local = data.node.matrix * to_matrix(data.node.transform);
        data.world_from_node = parent ? parent->world_from_node * local : local;
        data.shown = data.node.visible && (!parent || parent->shown);
        data.mover = data.moved || (parent && parent->mover);
        data.parent_canvas = parent && !parent->node.canvas ? parent->parent_canvas : data.node.parent;
        pending.insert(pending.end(), data.children.begin(), data.children.end());
    }
    placed_ = true;
}

void SceneData::list_parts() {
    if (listed_) return;
    // Draw order settles depth ties, so it must not depend on addresses.
    std::vector<std::pair<std::tuple<std::uint32_t, std::uint32_t, std::size_t, std::uint32_t>, Part>> ordered;
    figures_.clear();
    for (const NodeId id : nodes.ids()) {
        const NodeData& data = nodes.at(id);
        if (data.shown && (data.model || data.node.shape || data.node.text || data.node.canvas)) figures_.push_back(id);
        for (std::size_t index = 0; data.shown && index < data.surfaces.size(); ++index) {
            const MaterialId material = data.surfaces[index]->material;
            ordered.push_back({{material.index, data.node.mesh.index, index, id.index},
                               {id, data.surfaces[index], material ? materials.at(material) : plain_finish_}});
        }
    }
    std::ranges::sort(ordered, [](const auto& a, const auto& b) { return a.first < b.first; });
    std::ranges::sort(figures_, {}, &NodeId::stamp);
    parts_.clear();
    for (auto& [order, part] : ordered) parts_.push_back(std::move(part));
    listed_ = true;
}

void SceneData::pose(Part& part) {
    const NodeData& data = nodes.at(part.node);
    const bool skinned = !data.skin.joints.empty() && !part.surface->joint_sets.empty();
    std::vector<glm::mat4> joints;
    for (int joint = 0; skinned && joint < std::ssize(data.skin.joints); ++joint)
        joints.push_back(joint_matrix(data, joint));

    part.mover = data.mover || skinned;
    Fingerprint state = Fingerprint::of(part.node.stamp, static_cast<const void*>(part.surface.get()),
                                        part.finish->stamp, data.world_from_node);
    for (const glm::mat4& joint : joints) state.add(joint);
    for (const float weight : data.node.morph_weights) state.add(weight);
    if (!part.state.update(state)) return;

    part.geometry = deform(*part.surface, data.node.morph_weights, joints);
    part.world_from_mesh = skinned ? glm::mat4(1) : data.world_from_node;
    part.bounds = transformed(part.geometry->bounds, part.world_from_mesh);
    part.mirrored = glm::determinant(glm::mat3(skinned ? joints.front() : data.world_from_node)) < 0;
}

}  // namespace tessera
