#include "tessera/scene.hpp"

#include "scene/checks.hpp"
#include "scene/figures.hpp"
#include "scene/math.hpp"
#include "scene/queries.hpp"
#include "scene/scene_data.hpp"
#include "tessera/iso.hpp"

namespace tessera {
namespace {

Transform checked(Transform transform) {
    if (!is_finite(transform)) fail("the transform holds a number that is not finite");
    transform.rotation = glm::normalize(transform.rotation);
    return transform;
}

std::shared_ptr<const Finish> finish_of(SceneData& scene, const Material& material) {
    const auto image_of = [&](const TextureUse& use) { return use.texture ? scene.textures.at(use.texture) : nullptr; };
    return std::make_shared<const Finish>(make_finish(
        {material, image_of(material.color_texture), image_of(material.emission_texture), scene.new_stamp()}));
}

}  // namespace

Scene::Scene() : data_(std::make_shared<SceneData>()) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Result<TextureId> Scene::add_texture(Texture texture) {
    return guarded([&] {
        check(texture.image);
        return data_->textures.add(std::make_shared<const Image>(std::move(texture.image)), data_->new_stamp());
    });
}

Result<MaterialId> Scene::add_material(const Material& material) {
    return guarded([&] { return data_->materials.add(finish_of(*data_, material), data_->new_stamp()); });
}

Result<MeshId> Scene::add_mesh(Mesh mesh) {
    return guarded([&] {
        std::vector<std::shared_ptr<const Surface>> surfaces;
        for (Primitive& primitive : mesh.primitives) {
            within(fmt::format("primitive {}", surfaces.size()), [&] {
                if (primitive.material) data_->materials.at(primitive.material);
                surfaces.push_back(prepare_surface(std::move(primitive)));
            });
        }
        return data_->meshes.add(std::move(surfaces), data_->new_stamp());
    });
}

Result<NodeId> Scene::add_node(Node node) {
    return guarded([&] {
        const NodeId parent = node.parent;
        if (parent) data_->nodes.at(parent);
        if (!is_finite(node.matrix) || !all_finite(node.morph_weights))
            fail("the node holds a number that is not finite");
        node.transform = checked(node.transform);
        if (node.shape) check(*node.shape);
        if (node.text) check(*node.text);
        if (node.canvas) check(*node.canvas);
        if (node.light) check(*node.light);
        if (node.sprite) check(*node.sprite);
        if (node.sprite && node.sprite->texture) data_->textures.at(node.sprite->texture);
        if (node.emitter) check(*node.emitter);
        check(node.swaps);
        NodeData data{.node = std::move(node)};
        if (data.node.voxels) data.model = data_->voxel_models.at(data.node.voxels);
        if (data.node.mesh) data.surfaces = data_->meshes.at(data.node.mesh);
        const NodeId id = data_->add_node(std::move(data));
        data_->attach(id);
        data_->note_restructuring();
        return id;
    });
}

Result<> Scene::set_material(MaterialId id, const Material& material) {
    return guarded([&] {
        data_->materials.at(id) = finish_of(*data_, material);
        data_->note_restructuring();
    });
}

Result<> Scene::set_transform(NodeId id, const Transform& transform) {
    return guarded([&] {
        data_->nodes.at(id).node.transform = checked(transform);
        data_->nodes.at(id).moved = true;
        data_->note_movement();
    });
}

Result<> Scene::set_morph_weights(NodeId id, std::vector<float> weights) {
    return guarded([&] {
        if (!all_finite(weights)) fail("a morph weight is not finite");
        data_->nodes.at(id).node.morph_weights = std::move(weights);
        data_->nodes.at(id).moved = true;
        data_->note_movement();
    });
}

Result<> Scene::set_visible(NodeId id, bool visible) {
    return guarded([&] {
        if (std::exchange(data_->nodes.at(id).node.visible, visible) != visible) data_->note_restructuring();
    });
}

Result<> Scene::set_scale(float scale) {
    return guarded([&] {
        if (!(scale > 0) || !std::isfinite(scale)) fail("a scene's scale cannot be {}", scale);
        data_->scale = scale;
        data_->note_movement();
    });
}

Result<> Scene::set_outlines(NodeId id, Outlines outlines) {
    return guarded([&] {
        data_->nodes.at(id).node.outlines = outlines;
        data_->note_restructuring();
    });
}

Result<> Scene::set_swaps(NodeId id, std::vector<ColorSwap> swaps) {
    return guarded([&] {
        check(swaps);
        data_->nodes.at(id).node.swaps = std::move(swaps);
        data_->note_restructuring();
    });
}

Result<> Scene::set_skin(NodeId id, Skin skin) {
    return guarded([&] {
        NodeData& data = data_->nodes.at(id);
        const std::size_t count = skin.joints.size();
        if (skin.joint_from_mesh.size() != count) {
            fail("the skin has {} joints and {} inverse bind matrices", count, skin.joint_from_mesh.size());
        }
        if (!std::ranges::all_of(skin.joint_from_mesh, is_finite<glm::mat4>))
            fail("an inverse bind matrix is not finite");
        for (const NodeId joint : skin.joints) data_->nodes.at(joint);
        for (const auto& surface : data.surfaces) {
            if (surface->joints_needed > count)
                fail("the mesh uses {} joints, but the skin has {}", surface->joints_needed, count);
        }
        data.skin = std::move(skin);
        data_->note_movement();
    });
}

Result<> Scene::remove(NodeId id) {
    return guarded([&] {
        data_->detach(id);
        for (std::vector pending{id}; !pending.empty();) {
            const NodeId doomed = pending.back();
            pending.pop_back();
            const auto& children = data_->nodes.at(doomed).children;
            pending.insert(pending.end(), children.begin(), children.end());
            data_->remove_node(doomed);
        }
        data_->note_restructuring();
    });
}

Result<> Scene::remove(MeshId id) {
    return guarded([&] { data_->meshes.remove(id); });
}

Result<> Scene::remove(TextureId id) {
    return guarded([&] {
        for (const NodeId node : data_->nodes.ids()) {
            const auto& sprite = data_->nodes.at(node).node.sprite;
            if (id && sprite && sprite->texture == id) fail("a sprite still shows the texture");
        }
        data_->textures.remove(id);
    });
}

Result<> Scene::remove(MaterialId id) {
    return guarded([&] {
        data_->materials.remove(id);
        data_->note_restructuring();
    });
}

Result<> Scene::set_parent(NodeId id, NodeId parent) {
    return guarded([&] {
        Node& node = data_->nodes.at(id).node;
        for (NodeId above = parent; above; above = data_->nodes.at(above).node.parent) {
            if (above == id) fail("node \"{}\" cannot become its own descendant", node.name);
        }
        data_->detach(id);
        node.parent = parent;
        data_->attach(id);
        data_->note_restructuring();
    });
}

NodeId Scene::find(std::string_view name) const {
    for (const NodeId id : data_->nodes.ids()) {
        if (data_->nodes.at(id).node.name == name) return id;
    }
    return {};
}

std::vector<NodeId> Scene::nodes() const { return data_->nodes.ids(); }

Result<Node> Scene::node(NodeId id) const {
    return guarded([&] { return data_->nodes.at(id).node; });
}

Result<glm::mat4> Scene::world_from_node(NodeId id) const {
    return guarded([&] { return data_->world_from_node(id); });
}

Result<Camera> Scene::camera(NodeId id) const {
    return guarded([&] {
        const Node& node = data_->nodes.at(id).node;
        if (!node.camera_fov_y && !node.camera_height) fail("the node \"{}\" is not a camera", node.name);
        const glm::mat4& world = data_->world_from_node(id);
        const glm::quat rotation =
            glm::quatLookAtRH(-glm::normalize(glm::vec3(world[2])), glm::normalize(glm::vec3(world[1])));
        return Camera{.position = glm::vec3(world[3]),
                      .rotation = rotation,
                      .fov_y = node.camera_fov_y.value_or(Camera().fov_y),
                      .focus = node.camera_focus * data_->scale,
                      .height = node.camera_height.value_or(0) * data_->scale};
    });
}

Result<IsoCamera> Scene::iso_camera(NodeId id) const {
    return guarded([&] {
        const Node& node = data_->nodes.at(id).node;
        if (!node.camera_zoom) fail("the node \"{}\" is not a camera for trixel mode", node.name);
        const glm::mat4& world = data_->world_from_node(id);
        const float quarters = (glm::degrees(std::atan2(world[2].x, world[2].z)) - 45) / 90;
        return IsoCamera{voxel_from_world(glm::dvec3(world[3])), static_cast<int>(std::lround(quarters)) & 3,
                         *node.camera_zoom};
    });
}

float Scene::scale() const { return data_->scale; }

Bounds Scene::bounds() const {
    const auto farthest = [&](glm::vec3 direction) {
        return static_cast<float>(farthest_shown(*data_, voxel_from_world(direction)));
    };
    Bounds exact;
    for (int axis = 0; axis < 3; ++axis) {
        exact.max[axis] = farthest(glm::mat3(1)[axis]);
        exact.min[axis] = -farthest(-glm::mat3(1)[axis]);
    }
    return exact;
}

std::size_t Scene::triangle_count() const {
    std::size_t count = 0;
    for (const Part& part : data_->parts().list) count += part.surface->indices.size() / 3;
    return count;
}

std::optional<Hit> Scene::cast_ray(glm::vec3 origin, glm::vec3 direction) const {
    return first_hit(data_->parts().list, origin, direction);
}

}  // namespace tessera
