#include "scene/parts.hpp"

#include <tuple>

#include "scene/math.hpp"
#include "scene/scene_data.hpp"
#include "scene/sprites.hpp"
#include "scene/voxel_mesh.hpp"
#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

/// Voxels off the grid are meshed anew whenever they move. For shadows alone, that is worth it only for this many.
constexpr std::size_t most_loose_casters = 8192;

const std::shared_ptr<const Surface>& current_sprite(SceneData& scene, NodeData& data) {
    if (data.sprite_state.update(
            Fingerprint::of(data.sprite_finish->stamp, is_animated(data.node) ? scene.time().count() : 0.0)))
        data.sprite_surface = sprite_surface(scene, data);
    return data.sprite_surface;
}

class Lister {
public:
    Lister(SceneData& scene, Content content) : scene_(scene), content_(content) {}

    void add(NodeId id) {
        NodeData& data = scene_.nodes.at(id);
        if (!data.shown) return;
        for (std::size_t index = 0; index < data.surfaces.size(); ++index)
            add({id, data.surfaces[index], scene_.finish_of(data, index)},
                {data.surfaces[index]->material.index, data.node.mesh.index, index, id.index});
        if (content_ == Content::meshes) return;
        if ((data.node.sprite || data.node.emitter) && content_ != Content::solids) add_sprite(id, data);
        if (data.model) add_voxels(id, *data.model, 1, true);
        if (data.node.shape && data.node.shape->visible && data.node.shape->finest_level == 0 &&
            content_ != Content::voxel_glass) {
            if (!data.sampled_shape) data.sampled_shape = sampled(*data.node.shape);
            add_voxels(id, data.sampled_shape->model, data.sampled_shape->cell, false);
        }
    }

    Parts finish() {
        // Draw order settles depth ties, so it must not depend on addresses.
        std::ranges::stable_sort(ordered_, [](const auto& a, const auto& b) { return a.first < b.first; });
        for (auto& [order, part] : ordered_) parts_.list.push_back(std::move(part));
        return std::move(parts_);
    }

private:
    using Order = std::tuple<std::uint32_t, std::uint32_t, std::size_t, std::uint32_t>;

    void add(Part part, const Order& order) {
        const NodeData& data = scene_.nodes.at(part.node);
        const Material& material = part.finish->material;
        part.swaps = data.inherited_swaps;
        part.outlines = data.inherited_outlines & material.outlines;
        if (!material.ramp.empty()) {
            part.ramp = static_cast<int>(std::ranges::find(parts_.ramps, material.ramp) - parts_.ramps.begin()) + 1;
            if (part.ramp > std::ssize(parts_.ramps)) parts_.ramps.push_back(material.ramp);
            if (parts_.ramps.size() > limits::ramps)
                fail("the scene shows more than {} different ramps", limits::ramps);
        }
        ordered_.emplace_back(order, std::move(part));
    }

    std::shared_ptr<SampledShape> sampled(const Shape& shape) {
        auto& shared =
            shapes_[Fingerprint::of(shape.kind, shape.size, shape.color, shape.bend, shape.taper, shape.cutaway,
                                    shape.hollow, shape.mirror_x, shape.mirror_y, shape.checkerboard)
                        .value()];
        if (!shared) shared = sample_shape(shape);
        return shared;
    }

    void add_sprite(NodeId id, NodeData& data) {
        if (!data.sprite_finish) data.sprite_finish = std::make_shared<const Finish>(sprite_finish(scene_, data.node));
        if (const auto& surface = current_sprite(scene_, data))
            add({id, surface, data.sprite_finish}, {~0U, ~0U, 0, id.index});
    }

    void add_voxels(NodeId id, VoxelModel& model, float scale, bool jointed) {
        const VoxelModel::Summary& summary = model.summary();
        const Solids shown = content_ == Content::voxel_shadows ? Solids::bare : Solids::colored;
        const bool loose_too = content_ != Content::voxel_shadows || summary.loose <= most_loose_casters;
        if (content_ == Content::voxel_glass && !summary.has_glass) return;
        for (const auto& [key, chunk] : model.chunks()) {
            const bool solids = content_ != Content::voxel_glass && (loose_too || !key.loose);
            if (!solids && !chunk.has_glass) continue;
            for (const auto& [surface, glass, glows] :
                 chunk_mesh(model, key, solids ? shown : Solids::left_out).surfaces) {
                const std::uint32_t kind = (glass ? 1 : 0) + (glows ? 2 : 0);
                add({.node = id,
                     .surface = surface,
                     .finish = scene_.voxel_finishes[kind],
                     .joint = jointed ? key.joint : -1,
                     .scale = scale},
                    {~0U, kind, 0, id.index});
            }
        }
    }

    SceneData& scene_;
    Content content_;
    Parts parts_;
    std::vector<std::pair<Order, Part>> ordered_;
    std::map<std::uint64_t, std::shared_ptr<SampledShape>> shapes_;  // Those that are alike are sampled once.
};

void pose(SceneData& scene, Part& part) {
    NodeData& data = scene.nodes.at(part.node);
    if (part.finish->billboard) part.surface = current_sprite(scene, data);
    const bool skinned = !data.skin.joints.empty() && !part.surface->joint_sets.empty();
    const bool jointed = skinned || (!data.skin.joints.empty() && part.joint >= 0);
    std::vector<glm::mat4> joints;
    for (int joint = 0; skinned && joint < std::ssize(data.skin.joints); ++joint)
        joints.push_back(scene.joint_matrix(data, joint));
    const glm::mat4 placed = glm::scale(scene.joint_matrix(data, part.joint), glm::vec3(part.scale));

    const NodeData* skeleton = jointed ? scene.nodes.find(data.skin.joints[0]) : nullptr;
    part.mover = data.mover || jointed || (part.joint >= 0 && data.model->edited()) ||
                 (part.finish->billboard && is_animated(data.node));
    part.pivot = (skeleton ? *skeleton : data).pivot;
    Fingerprint state =
        Fingerprint::of(part.node.stamp, part.surface->digest, part.finish->stamp, placed, part.outlines, part.ramp);
    if (part.swaps) state.add(*part.swaps);
    for (const glm::mat4& joint : joints) state.add(joint);
    for (const float weight : data.node.morph_weights) state.add(weight);
    if (!part.state.update(state)) return;

    part.geometry = deform(*part.surface, data.node.morph_weights, joints);
    part.world_from_mesh = skinned ? glm::mat4(1) : placed;
    part.bounds = transformed(part.geometry->bounds, part.world_from_mesh);
    part.mirrored = glm::determinant(glm::mat3(skinned ? joints.front() : placed)) < 0;
}

}  // namespace

Parts list_parts(SceneData& scene, Content content) {
    Lister lister(scene, content);
    for (const NodeId id : scene.nodes.ids()) lister.add(id);
    return lister.finish();
}

void pose_parts(SceneData& scene, Parts& parts) {
    parts.bounds = scene.room;
    for (Part& part : parts.list) {
        pose(scene, part);
        parts.bounds.include(part.bounds);
    }
}

}  // namespace tessera
