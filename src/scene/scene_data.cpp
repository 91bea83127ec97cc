#include "scene/scene_data.hpp"

#include <random>

#include "scene/colors.hpp"
#include "scene/math.hpp"
#include "scene/sprites.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

Tally tally_of(const NodeData& data) {
    Tally tally{1, data.surfaces.size()};
    for (const auto& surface : data.surfaces) tally.triangles += surface->indices.size() / 3;
    return tally;
}

}  // namespace

// Stamps start at a random place so that scenes can tell their handles apart without a global counter.
// Only their equality and order are ever used, so no picture depends on them.
SceneData::SceneData() : last_stamp_(std::uint64_t{std::random_device()()} << 31) {
    plain_finish = std::make_shared<const Finish>(Finish{.stamp = new_stamp()});
    for (std::size_t kind = 0; kind < voxel_finishes.size(); ++kind) {
        const bool glass = (kind & 1) != 0;
        voxel_finishes[kind] =
            std::make_shared<const Finish>(Finish{.material = {.unlit = (kind & 2) != 0, .blend = glass},
                                                  .stamp = new_stamp(),
                                                  .has_solid = !glass,
                                                  .has_glass = glass,
                                                  .of_voxels = true});
    }
}

void SceneData::check_room(const Tally& more, std::uint64_t times) const {
    check_limit(tally_.nodes + more.nodes * times, limits::nodes, "nodes");
    check_limit(tally_.primitives + more.primitives * times, limits::primitives, "primitives");
    check_limit(tally_.triangles + more.triangles * times, limits::triangles, "triangles");
}

NodeId SceneData::add_node(NodeData data) {
    const Tally more = tally_of(data);
    check_room(more);
    const NodeId id = nodes.add(std::move(data), new_stamp());
    tally_ = {tally_.nodes + 1, tally_.primitives + more.primitives, tally_.triangles + more.triangles};
    return id;
}

void SceneData::remove_node(NodeId id) {
    const Tally less = tally_of(nodes.at(id));
    nodes.remove(id);
    tally_ = {tally_.nodes - 1, tally_.primitives - less.primitives, tally_.triangles - less.triangles};
}

void SceneData::attach(NodeId id) {
    NodeData& data = nodes.at(id);
    NodeData* parent = nodes.find(data.node.parent);
    if (!parent) return;
    data.place_among_siblings = parent->children.size();
    parent->children.push_back(id);
}

void SceneData::detach(NodeId id) {
    const NodeData& data = nodes.at(id);
    NodeData* parent = nodes.find(data.node.parent);
    if (!parent) return;
    const NodeId last = parent->children[data.place_among_siblings] = parent->children.back();
    nodes.at(last).place_among_siblings = data.place_among_siblings;
    parent->children.pop_back();
}

void SceneData::note_movement() {
    placed_ = false;
    for (auto& [content, kept] : parts_) kept.posed = false;
}

void SceneData::note_restructuring() {
    placed_ = sorted_ = false;
    parts_.clear();
}

void SceneData::note_voxel_change() {
    std::erase_if(parts_, [](const auto& entry) { return entry.first != Content::meshes; });
}

void SceneData::set_time(Seconds time) {
    if (std::exchange(time_, time) == time) return;
    if (std::ranges::any_of(sprites(), [&](NodeId id) { return is_animated(nodes.at(id).node); })) note_movement();
}

std::shared_ptr<const Finish> SceneData::finish_of(const NodeData& node, std::size_t surface) {
    if (!node.finishes.empty()) return node.finishes[surface];
    const auto* finish = materials.find(node.surfaces[surface]->material);
    return finish ? *finish : plain_finish;
}

std::span<const NodeId> SceneData::sprites() {
    sort_nodes();
    return sprites_;
}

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
    sort_nodes();
    return figures_;
}

std::span<const NodeId> SceneData::lights() {
    sort_nodes();
    return lights_;
}

const Parts& SceneData::parts(Content content) {
    sort_nodes();
    if (content == Content::everything && sprites_.empty()) content = Content::solids;
    if (content == Content::solids && figures_.empty()) content = Content::meshes;
    if (!parts_.contains(content)) parts_.emplace(content, KeptParts{list_parts(*this, content)});
    KeptParts& kept = parts_.at(content);
    if (!std::exchange(kept.posed, true)) pose_parts(*this, kept.parts);
    return kept.parts;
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
        data.world_from_node = (parent ? parent->world_from_node : glm::scale(glm::mat4(1), glm::vec3(scale))) * local;
        data.shown = data.node.visible && (!parent || parent->shown);
        data.mover = data.moved || (parent && parent->mover);
        data.pivot = parent && parent->mover ? parent->pivot : glm::vec3(data.world_from_node[3]);
        data.parent_canvas = parent && !parent->node.canvas ? parent->parent_canvas : data.node.parent;
        if (!sorted_) {
            data.inherited_outlines = data.node.outlines & (parent ? parent->inherited_outlines : Outlines());
            data.inherited_swaps = parent ? parent->inherited_swaps : nullptr;
            if (!data.node.swaps.empty())
                data.inherited_swaps = std::make_shared<const glsl::Swaps>(to_glsl(data.node.swaps));
        }
        pending.insert(pending.end(), data.children.begin(), data.children.end());
    }
    placed_ = true;
}

void SceneData::sort_nodes() {
    place_nodes();
    if (std::exchange(sorted_, true)) return;
    figures_.clear();
    lights_.clear();
    sprites_.clear();
    for (const NodeId id : nodes.ids()) {
        const NodeData& data = nodes.at(id);
        if (data.shown && (data.model || data.node.shape || data.node.text || data.node.canvas)) figures_.push_back(id);
        if (data.shown && data.node.light) lights_.push_back(id);
        if (data.shown && (data.node.sprite || data.node.emitter)) sprites_.push_back(id);
    }
    std::ranges::sort(figures_, {}, &NodeId::stamp);
}

}  // namespace tessera
