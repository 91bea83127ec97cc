// The part of Scene that holds voxels, shapes, text, canvases, lights and sprites.
#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace tessera {
namespace {

VoxelModel& to_edit(SceneData& scene, VoxelsId id) {
    scene.note_voxel_change();
    return *scene.voxel_models.at(id);
}

}  // namespace

Result<VoxelsId> Scene::add_voxel_model(std::vector<Voxel> voxels) {
    return guarded([&] {
        auto model = std::make_shared<VoxelModel>();
        model->add(std::move(voxels));
        return data_->voxel_models.add(std::move(model), data_->new_stamp());
    });
}

Result<std::uint32_t> Scene::add_voxels(VoxelsId id, std::vector<Voxel> voxels) {
    return guarded([&] { return to_edit(*data_, id).add(std::move(voxels)); });
}

Result<> Scene::move_voxels(VoxelsId id, std::uint32_t first, std::span<const glm::vec3> positions) {
    return guarded([&] { to_edit(*data_, id).move(first, positions); });
}

Result<> Scene::recolor_voxels(VoxelsId id, std::uint32_t first, std::span<const Pixel> colors) {
    return guarded([&] { to_edit(*data_, id).recolor(first, colors); });
}

Result<> Scene::remove_voxels(VoxelsId id, std::uint32_t first, std::uint32_t count) {
    return guarded([&] { to_edit(*data_, id).remove(first, count); });
}

Result<> Scene::remove(VoxelsId id) {
    return guarded([&] { data_->voxel_models.remove(id); });
}

Result<Voxel> Scene::voxel(VoxelsId id, std::uint32_t index) const {
    return guarded([&] { return data_->voxel_models.at(id)->at(index); });
}

std::size_t Scene::voxel_count() const {
    std::size_t count = 0;
    for (const NodeId id : data_->figures()) {
        if (const auto& model = data_->nodes.at(id).model) count += model->summary().count;
    }
    return count;
}

namespace {

void remake_sprite(SceneData& scene, NodeId id) {
    scene.nodes.at(id).sprite_finish = nullptr;
    scene.nodes.at(id).moved = true;
    scene.note_restructuring();
}

template <class Value>
Result<> replace(SceneData& scene, NodeId id, std::optional<Value> Node::*member, std::optional<Value> value) {
    return guarded([&] {
        if (value) check(*value);
        std::optional<Value>& held = scene.nodes.at(id).node.*member;
        if (held.has_value() != value.has_value()) scene.note_restructuring();
        held = std::move(value);
    });
}

}  // namespace

Result<> Scene::set_shape(NodeId id, std::optional<Shape> shape) {
    return replace(*data_, id, &Node::shape, std::move(shape)).map([&] {
        data_->nodes.at(id).sampled_shape = nullptr;
        data_->nodes.at(id).moved = true;
        data_->note_movement();
        data_->note_voxel_change();
    });
}
Result<> Scene::set_light(NodeId id, std::optional<Light> light) { return replace(*data_, id, &Node::light, light); }
Result<> Scene::set_sprite(NodeId id, std::optional<Sprite> sprite) {
    return guarded([&] {
        if (sprite && sprite->texture) data_->textures.at(sprite->texture);
        unwrap(replace(*data_, id, &Node::sprite, sprite));
        remake_sprite(*data_, id);
    });
}
Result<> Scene::set_emitter(NodeId id, std::optional<Emitter> emitter) {
    return replace(*data_, id, &Node::emitter, emitter).map([&] { remake_sprite(*data_, id); });
}
Result<> Scene::set_text(NodeId id, std::optional<Text> text) {
    return replace(*data_, id, &Node::text, std::move(text));
}
Result<> Scene::set_canvas(NodeId id, std::optional<Canvas> canvas) {
    return replace(*data_, id, &Node::canvas, canvas);
}

}  // namespace tessera
