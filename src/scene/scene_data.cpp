#include "scene/scene_data.hpp"

#include <random>

#include "geometry/math.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

using Kind = Change::Kind;

Tally tally_of(const NodeData& data) {
    Tally tally{1, data.primitives.size()};
    for (const auto& primitive : data.primitives) tally.triangles += primitive->indices.size() / 3;
    return tally;
}

Kind difference(const Inherited& a, const Inherited& b) {
    const auto style = [](const Inherited& all) {
        return std::tie(all.depth, all.outlines.outer, all.outlines.inner, all.outlines.crease, all.swaps, all.canvas,
                        all.parent_canvas, all.canvas_shift, all.mover, all.shown);
    };
    if (style(a) != style(b)) return Kind::contents;
    return a.world_from_node == b.world_from_node && a.pivot == b.pivot ? Kind::none : Kind::pose;
}

}  // namespace

// Stamps start at a random place so that scenes can tell their handles apart without a global counter.
// Only their equality and order are ever used, so no picture depends on them.
SceneData::SceneData() : last_stamp_(std::uint64_t{std::random_device()()} << 31) { plain_material_ = resolved({}); }

const std::shared_ptr<const ResolvedMaterial>& SceneData::material_of(const NodeData& node,
                                                                      std::size_t primitive) const {
    if (!node.materials.empty()) return node.materials[primitive];
    const auto* material = materials_.find(node.primitives[primitive]->material);
    return material ? *material : plain_material_;
}

glm::mat4 SceneData::joint_matrix(const NodeData& node, int joint) const {
    const NodeData* found =
        joint >= 0 && joint < std::ssize(node.skin.joints) ? nodes_.find(node.skin.joints[joint]) : nullptr;
    return found ? found->inherited.world_from_node * node.skin.joint_from_mesh[joint] : node.inherited.world_from_node;
}

void SceneData::check_room(const Tally& more, std::uint64_t times) const {
    check_limit(tally_.nodes + more.nodes * times, limits::nodes, "nodes");
    check_limit(tally_.primitives + more.primitives * times, limits::primitives, "primitives");
    check_limit(tally_.triangles + more.triangles * times, limits::triangles, "triangles");
}

NodeData& SceneData::edit(NodeId id, Kind kind) {
    NodeData& data = nodes_.at(id);
    if (data.unlogged == Kind::none) edited_.push_back(id);
    data.unlogged = std::max(data.unlogged, kind);
    return data;
}

NodeId SceneData::add_node(NodeData data) {
    const Tally more = tally_of(data);
    check_room(more);
    remake_sprite_material(data);
    const NodeId id = nodes_.add(std::move(data), new_stamp());
    tally_ = {tally_.nodes + 1, tally_.primitives + more.primitives, tally_.triangles + more.triangles};
    attach(id);
    return id;
}

void SceneData::remove_node(NodeId id) {
    detach(id);
    for (std::vector pending{id}; !pending.empty();) {
        const NodeId doomed = pending.back();
        pending.pop_back();
        const NodeData& data = nodes_.at(doomed);
        pending.insert(pending.end(), data.children.begin(), data.children.end());
        for (const NodeId skinned : data.skinned) edit(skinned, Kind::pose);
        set_skin(doomed, {});
        const Tally less = tally_of(data);
        tally_ = {tally_.nodes - 1, tally_.primitives - less.primitives, tally_.triangles - less.triangles};
        nodes_.remove(doomed);
        add_to_log({Kind::contents, doomed.index});
    }
}

void SceneData::set_parent(NodeId id, NodeId parent) {
    detach(id);
    nodes_.at(id).node.parent = parent;
    attach(id);
}

void SceneData::set_skin(NodeId id, Skin skin) {
    NodeData& data = edit(id);
    for (const NodeId joint : std::exchange(data.skin, std::move(skin)).joints) {
        if (NodeData* old = nodes_.find(joint)) std::erase(old->skinned, id);
    }
    for (const NodeId joint : data.skin.joints) {
        if (NodeData* found = nodes_.find(joint)) found->skinned.push_back(id);
    }
}

void SceneData::set_scale(float scale) {
    scale_ = scale;
    for (const NodeId id : nodes_.ids()) edit(id, Kind::pose);
}

void SceneData::remake_sprite_material(NodeData& data) {
    const Node& node = data.node;
    data.sprite_material = nullptr;
    if (!node.sprite && !node.emitter) return;
    const Sprite sprite = node.sprite.value_or(Sprite());
    constexpr float half_alpha = 0.5f;
    ResolvedMaterial material{{.color_texture = {sprite.texture, Wrap::clamp, Wrap::clamp, false, false},
                               .alpha_cutoff = sprite.texture ? half_alpha : 0,
                               .double_sided = true,
                               .unlit = sprite.unlit,
                               .outlines = {false, false, false}}};
    if (sprite.texture) material.color_image = textures.at(sprite.texture);
    material.stamp = new_stamp();
    material.billboard = true;
    material.casts_shadows = sprite.shadows && !(node.emitter && node.emitter->lifetime > 0);
    data.sprite_material = std::make_shared<const ResolvedMaterial>(std::move(material));
}

std::shared_ptr<const ResolvedMaterial> SceneData::resolved(const Material& material) {
    const auto image_of = [&](const TextureUse& use) { return use.texture ? textures.at(use.texture) : nullptr; };
    return std::make_shared<const ResolvedMaterial>(
        resolve({material, image_of(material.color_texture), image_of(material.emission_texture), new_stamp()}));
}

MaterialId SceneData::add_material(const Material& material) {
    std::shared_ptr<const ResolvedMaterial> added = resolved(material);
    return materials_.add(std::move(added), new_stamp());
}

void SceneData::set_material(MaterialId id, const Material& material) {
    materials_.at(id) = resolved(material);
    add_to_log({Kind::material, id.index});
}

void SceneData::remove_material(MaterialId id) {
    materials_.remove(id);
    add_to_log({Kind::material, id.index});
}

void SceneData::attach(NodeId id) {
    NodeData& data = edit(id);
    NodeData* parent = nodes_.find(data.node.parent);
    if (!parent) return;
    data.place_among_siblings = parent->children.size();
    parent->children.push_back(id);
}

void SceneData::detach(NodeId id) {
    const NodeData& data = nodes_.at(id);
    NodeData* parent = nodes_.find(data.node.parent);
    if (!parent) return;
    expect_that(parent->children.at(data.place_among_siblings) == id, "a node knows its place among its siblings");
    const NodeId last = parent->children[data.place_among_siblings] = parent->children.back();
    nodes_.at(last).place_among_siblings = data.place_among_siblings;
    parent->children.pop_back();
}

// A reader that is further behind than this is quicker looking at every node.
void SceneData::add_to_log(Change change) {
    constexpr std::size_t least_memory = 1024;
    log_.add(change, least_memory + 2 * nodes_.room());
}

Inherited SceneData::inherit(NodeId id) const {
    const NodeData& data = nodes_.at(id);
    const Node& node = data.node;
    const NodeData* parent = nodes_.find(node.parent);
    Inherited own =
        parent ? parent->inherited : Inherited{.world_from_node = glm::scale(glm::mat4(1), glm::vec3(scale_))};
    own.world_from_node *= node.matrix * to_matrix(node.transform);
    if (!own.mover) own.pivot = own.world_from_node[3];
    ++own.depth;
    own.outlines = own.outlines & node.outlines;
    if (data.swaps) own.swaps = data.swaps;
    own.parent_canvas = own.canvas;
    if (node.canvas) own.canvas = id;
    if (node.canvas) own.canvas_shift += glm::ivec3(node.canvas->offset, node.canvas->distance);
    own.mover = own.mover || data.moved;
    own.shown = own.shown && node.visible;
    return own;
}

void SceneData::settle() {
    // Ancestors go first, so that a posed skeleton is placed only once. The last entry is the next.
    std::vector<NodeId>& pending = edited_;
    std::erase_if(pending, [&](NodeId id) { return !nodes_.find(id); });
    std::ranges::sort(pending, std::greater(),
                      [&](NodeId id) { return std::pair(nodes_.at(id).inherited.depth, id.stamp); });
    std::vector<std::uint32_t> skinned;
    while (!pending.empty()) {
        const NodeId id = pending.back();
        pending.pop_back();
        NodeData& data = nodes_.at(id);
        const Inherited before = std::exchange(data.inherited, inherit(id));
        const Kind passed_on = difference(before, data.inherited);
        const Kind own = std::max(passed_on, std::exchange(data.unlogged, Kind::none));
        if (own != Kind::none) add_to_log({own, id.index});
        if (passed_on == Kind::none) continue;
        pending.insert(pending.end(), data.children.begin(), data.children.end());
        for (const NodeId follower : data.skinned) skinned.push_back(follower.index);
    }
    std::ranges::sort(skinned);
    skinned.erase(std::unique(skinned.begin(), skinned.end()), skinned.end());
    for (const std::uint32_t index : skinned) add_to_log({Kind::pose, index});
}

}  // namespace tessera
