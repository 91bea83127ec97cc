// The part of Scene that holds voxels, shapes, text, canvases, lights and sprites.
#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace tessera {
namespace {

template <class Value>
NodeData& replace(SceneData& scene, NodeId id, std::optional<Value> Node::*member, std::optional<Value> value) {
    if (value) check(*value);
    NodeData& data = scene.edit(id);
    data.node.*member = std::move(value);
    return data;
}

void note_new_sprite(SceneData& scene, NodeData& data) {
    scene.remake_sprite_material(data);
    data.moved = true;
}

}  // namespace

Result<VoxelsId> Scene::add_voxel_model(std::vector<Voxel> voxels) {
    return guarded([&] {
        auto model = std::make_shared<VoxelModel>();
        model->add(std::move(voxels));
        return data_->voxel_models.add(std::move(model), data_->new_stamp());
    });
}

// Other scenes may share a model, so its edits are not logged here: it counts its own revisions.
Result<std::uint32_t> Scene::add_voxels(VoxelsId id, std::vector<Voxel> voxels) {
    return guarded([&] { return data_->voxel_models.at(id)->add(std::move(voxels)); });
}

Result<> Scene::move_voxels(VoxelsId id, std::uint32_t first, std::span<const glm::vec3> positions) {
    return guarded([&] { data_->voxel_models.at(id)->move(first, positions); });
}

Result<> Scene::recolor_voxels(VoxelsId id, std::uint32_t first, std::span<const Pixel> colors) {
    return guarded([&] { data_->voxel_models.at(id)->recolor(first, colors); });
}

Result<> Scene::remove_voxels(VoxelsId id, std::uint32_t first, std::uint32_t count) {
    return guarded([&] { data_->voxel_models.at(id)->remove(first, count); });
}

Result<> Scene::remove(VoxelsId id) {
    return guarded([&] { data_->voxel_models.remove(id); });
}

Result<Voxel> Scene::voxel(VoxelsId id, std::uint32_t index) const {
    return guarded([&] { return data_->voxel_models.at(id)->at(index); });
}

Result<> Scene::set_shape(NodeId id, std::optional<Shape> shape) {
    return data_->changing([&] { replace(*data_, id, &Node::shape, std::move(shape)).moved = true; });
}

Result<> Scene::set_light(NodeId id, std::optional<Light> light) {
    return data_->changing([&] { replace(*data_, id, &Node::light, light); });
}

Result<> Scene::set_sprite(NodeId id, std::optional<Sprite> sprite) {
    return data_->changing([&] {
        if (sprite && sprite->texture) data_->textures.at(sprite->texture);
        note_new_sprite(*data_, replace(*data_, id, &Node::sprite, sprite));
    });
}

Result<> Scene::set_emitter(NodeId id, std::optional<Emitter> emitter) {
    return data_->changing([&] { note_new_sprite(*data_, replace(*data_, id, &Node::emitter, emitter)); });
}

Result<> Scene::set_text(NodeId id, std::optional<Text> text) {
    return data_->changing([&] { replace(*data_, id, &Node::text, std::move(text)); });
}

Result<> Scene::set_canvas(NodeId id, std::optional<Canvas> canvas) {
    return data_->changing([&] { replace(*data_, id, &Node::canvas, canvas); });
}

}  // namespace tessera
