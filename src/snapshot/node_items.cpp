#include "snapshot/node_items.hpp"

#include "geometry/math.hpp"
#include "snapshot/sprites.hpp"
#include "tessera/limits.hpp"
#include "voxels/voxel_mesh.hpp"

namespace tessera {
namespace {

using Voxels = DrawContents::Voxels;

/// Voxels off the grid are meshed anew whenever they move. For shadows alone, that is worth it only for this many.
constexpr std::size_t most_loose_casters = 8192;

std::uint32_t voxel_kind(bool glass, bool glows) { return (glass ? 1 : 0) + (glows ? 2 : 0); }

bool is_skinned(const DrawItem& item, const NodeData& data) {
    return !data.skin.joints.empty() && !item.mesh->joint_sets.empty();
}

bool is_jointed(const DrawItem& item, const NodeData& data) {
    return is_skinned(item, data) || (!data.skin.joints.empty() && item.joint >= 0);
}

/// All of a material that a shadow depends on.
Fingerprint shadow_material(const DrawItem& item) {
    const ResolvedMaterial& material = *item.material;
    const bool is_cut = material.blend || material.alpha_cutoff > 0;
    return Fingerprint::of(is_cut ? material.stamp : 0, material.double_sided, material.glows(), item.is_backdrop());
}

}  // namespace

ItemMaker::ItemMaker(const DrawContents& contents) : contents_(contents) {
    for (const bool glass : {false, true}) {
        for (const bool glows : {false, true}) {
            ResolvedMaterial material{{.unlit = glows, .blend = glass}};
            material.stamp = voxel_kind(glass, glows);
            material.has_solid = !glass;
            material.has_glass = glass;
            material.of_voxels = true;
            voxel_materials_.at(voxel_kind(glass, glows)) = std::make_shared<const ResolvedMaterial>(material);
        }
    }
}

std::vector<DrawItem> ItemMaker::items_of(NodeId id, NodeMeshes& kept, const ItemSources& sources) {
    const NodeData& data = sources.scene.nodes().at(id);
    const Node& node = data.node;
    std::vector<DrawItem> items;
    if (!data.inherited.shown) return items;

    for (std::uint32_t index = 0; index < data.primitives.size(); ++index) {
        items.push_back({{data.primitives[index], sources.scene.material_of(data, index)}});
        items.back().order = {data.primitives[index]->material.index, node.mesh.index, index};
    }
    if (data.sprite_material && contents_.sprites) {
        if (kept.sprite_state.update(
                Fingerprint::of(data.sprite_material->stamp, is_animated(node) ? sources.time.count() : 0.0)))
            kept.sprite = sprite_mesh(data, sources.time, sources.ground);
        if (kept.sprite) items.push_back({{kept.sprite, data.sprite_material}});
    }
    if (data.model && contents_.voxels != Voxels::none) add_voxels(items, *data.model, 1, true);
    const bool shows_shape = node.shape && node.shape->visible && node.shape->finest_level == 0 &&
                             contents_.voxels != Voxels::none && contents_.voxels != Voxels::glass_only;
    kept.shape = shows_shape ? sampled(node, sources.sample_field) : nullptr;
    if (kept.shape) add_voxels(items, kept.shape->model, kept.shape->cell, false);

    for (std::uint32_t place = 0; DrawItem & item : items) {
        const ResolvedMaterial& material = *item.material;
        item.node = id;
        item.entity = node.entity;
        item.order.node = id.index;
        item.order.within_node = place++;
        item.swaps = data.inherited.swaps;
        item.node_outlines = data.inherited.outlines;
        if (!material.ramp.empty()) item.ramp = numbered(material.ramp);
        if (contents_.canvas_shifts && material.of_voxels) item.canvas_shift = data.inherited.canvas_shift;
        item.mover = data.inherited.mover || is_jointed(item, data) || (item.joint >= 0 && data.model->edited()) ||
                     (material.billboard && is_animated(node)) || item.canvas_shift != glm::ivec3(0);
        item.casts_shadow = material.casts_shadows && (material.has_solid || !contents_.glass_blends);
        pose(item, data, sources.scene);
    }
    return items;
}

void ItemMaker::pose(DrawItem& item, const NodeData& data, const SceneData& scene) {
    const bool skinned = is_skinned(item, data);
    std::vector<glm::mat4> joints;
    for (int joint = 0; skinned && joint < std::ssize(data.skin.joints); ++joint)
        joints.push_back(scene.joint_matrix(data, joint));
    const glm::mat4 placed = glm::scale(scene.joint_matrix(data, item.joint), glm::vec3(item.scale));
    const NodeData* skeleton = is_jointed(item, data) ? scene.nodes().find(data.skin.joints[0]) : nullptr;
    item.pivot = (skeleton ? *skeleton : data).inherited.pivot;

    Fingerprint form = Fingerprint::of(item.node.stamp, item.mesh->digest, placed);
    for (const glm::mat4& joint : joints) form.add(joint);
    for (const float weight : data.node.morph_weights) form.add(weight);
    Fingerprint state = Fingerprint::of(form, item.material->stamp, item.outlines(), item.ramp ? item.ramp->number : 0);
    if (item.swaps) state.add(*item.swaps);
    if (!item.state.update(state)) return;

    item.shadow_state = form.add(shadow_material(item));
    item.geometry = deform(*item.mesh, data.node.morph_weights, joints);
    item.world_from_mesh = skinned ? glm::mat4(1) : placed;
    item.bounds = transformed(item.geometry->bounds, item.world_from_mesh);
    item.mirrored = glm::determinant(glm::mat3(skinned ? joints.front() : placed)) < 0;
}

void ItemMaker::add_voxels(std::vector<DrawItem>& items, const VoxelModel& model, float scale, bool jointed) const {
    const VoxelModel::Summary& summary = model.summary();
    const bool for_shadows = contents_.voxels == Voxels::glass_and_shadows;
    if (contents_.voxels == Voxels::glass_only && !summary.has_glass) return;
    for (const auto& [key, chunk] : model.chunks()) {
        const bool too_costly = for_shadows && key.loose && summary.loose > most_loose_casters;
        const bool solids = contents_.voxels != Voxels::glass_only && !too_costly;
        if (!solids && !chunk.has_glass) continue;
        const Solids wanted = solids ? (for_shadows ? Solids::bare : Solids::colored) : Solids::left_out;
        for (const auto& [mesh, glass, glows] : chunk_mesh(model, key, wanted).meshes) {
            DrawItem& item = items.emplace_back(DrawItem{{mesh, voxel_materials_.at(voxel_kind(glass, glows))}});
            item.order.mesh = voxel_kind(glass, glows);
            item.joint = jointed ? key.joint : -1;
            item.scale = scale;
        }
    }
}

std::shared_ptr<const SampledShape> ItemMaker::sampled(const Node& node, const FieldSampler& sample_field) {
    if (shapes_.size() > 2 * shapes_in_use_) {
        std::erase_if(shapes_, [](const auto& entry) { return entry.second.expired(); });
        shapes_in_use_ = shapes_.size();
    }
    const Shape& shape = *node.shape;
    Fingerprint key = Fingerprint::of(shape.kind, shape.size, shape.color, shape.bend, shape.taper, shape.cutaway,
                                      shape.hollow, shape.mirror_x, shape.mirror_y, shape.checkerboard);
    std::weak_ptr<const SampledShape>& shared = shapes_[key.add_bytes(shape.glsl).value()];
    std::shared_ptr<const SampledShape> found = shared.lock();
    if (!found)
        shared = found =
            within(fmt::format("node \"{}\"", node.name), [&] { return sample_shape(shape, sample_field); });
    return found;
}

std::shared_ptr<const NumberedRamp> ItemMaker::numbered(const std::vector<Pixel>& colors) {
    for (const auto& row : ramps_) {
        if (auto ramp = row.lock(); ramp && ramp->colors == colors) return ramp;
    }
    auto row = std::ranges::find_if(ramps_, [](const auto& other) { return other.expired(); });
    if (row == ramps_.end()) {
        if (ramps_.size() == limits::ramps)
            fail(Code::limit, "the scene shows more than {} different ramps", limits::ramps);
        row = ramps_.emplace(row);
    }
    auto ramp = std::make_shared<const NumberedRamp>(NumberedRamp{colors, static_cast<int>(row - ramps_.begin()) + 1});
    *row = ramp;
    return ramp;
}

}  // namespace tessera
