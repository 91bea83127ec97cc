#include "tessera/scene.hpp"

#include "geometry/math.hpp"
#include "look/colors.hpp"
#include "scene/checks.hpp"
#include "scene/scene_data.hpp"
#include "tessera/iso.hpp"

namespace tessera {
namespace {

Transform checked(Transform transform) {
    if (!is_finite(transform)) fail("the transform holds a number that is not finite");
    transform.rotation = glm::normalize(transform.rotation);
    return transform;
}

std::shared_ptr<const glsl::Swaps> checked(const std::vector<ColorSwap>& swaps) {
    check(swaps);
    return swaps.empty() ? nullptr : std::make_shared<const glsl::Swaps>(to_glsl(swaps));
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
    return guarded([&] { return data_->add_material(material); });
}

Result<MeshId> Scene::add_mesh(Mesh mesh) {
    return guarded([&] {
        std::vector<std::shared_ptr<const MeshData>> primitives;
        for (Primitive& primitive : mesh.primitives) {
            within(fmt::format("primitive {}", primitives.size()), [&] {
                if (primitive.material) data_->materials().at(primitive.material);
                primitives.push_back(prepare_mesh(std::move(primitive)));
            });
        }
        return data_->meshes.add(std::move(primitives), data_->new_stamp());
    });
}

Result<NodeId> Scene::add_node(Node node) {
    return data_->changing([&] {
        const NodeId parent = node.parent;
        if (parent) data_->nodes().at(parent);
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
        NodeData data{.node = std::move(node)};
        data.swaps = checked(data.node.swaps);
        if (data.node.voxels) data.model = data_->voxel_models.at(data.node.voxels);
        if (data.node.mesh) data.primitives = data_->meshes.at(data.node.mesh);
        return data_->add_node(std::move(data));
    });
}

Result<> Scene::set_material(MaterialId id, const Material& material) {
    return data_->changing([&] { data_->set_material(id, material); });
}

Result<> Scene::set_transform(NodeId id, const Transform& transform) {
    return data_->changing([&] {
        NodeData& data = data_->edit(id, Change::Kind::pose);
        data.node.transform = checked(transform);
        data.moved = true;
    });
}

Result<> Scene::set_morph_weights(NodeId id, std::vector<float> weights) {
    return data_->changing([&] {
        if (!all_finite(weights)) fail("a morph weight is not finite");
        NodeData& data = data_->edit(id, Change::Kind::pose);
        data.node.morph_weights = std::move(weights);
        data.moved = true;
    });
}

Result<> Scene::set_visible(NodeId id, bool visible) {
    return data_->changing([&] {
        if (data_->nodes().at(id).node.visible != visible) data_->edit(id).node.visible = visible;
    });
}

Result<> Scene::set_scale(float scale) {
    return data_->changing([&] {
        if (!(scale > 0) || !std::isfinite(scale)) fail("a scene's scale cannot be {}", scale);
        data_->set_scale(scale);
    });
}

Result<> Scene::set_outlines(NodeId id, Outlines outlines) {
    return data_->changing([&] { data_->edit(id).node.outlines = outlines; });
}

Result<> Scene::set_swaps(NodeId id, std::vector<ColorSwap> swaps) {
    return data_->changing([&] {
        NodeData& data = data_->edit(id);
        data.swaps = checked(swaps);
        data.node.swaps = std::move(swaps);
    });
}

Result<> Scene::set_skin(NodeId id, Skin skin) {
    return data_->changing([&] {
        const NodeData& data = data_->nodes().at(id);
        const std::size_t count = skin.joints.size();
        if (skin.joint_from_mesh.size() != count) {
            fail("the skin has {} joints and {} inverse bind matrices", count, skin.joint_from_mesh.size());
        }
        if (!std::ranges::all_of(skin.joint_from_mesh, is_finite<glm::mat4>))
            fail("an inverse bind matrix is not finite");
        for (const NodeId joint : skin.joints) data_->nodes().at(joint);
        for (const auto& mesh : data.primitives) {
            if (mesh->joints_needed > count)
                fail("the mesh uses {} joints, but the skin has {}", mesh->joints_needed, count);
        }
        data_->set_skin(id, std::move(skin));
    });
}

Result<> Scene::remove(NodeId id) {
    return data_->changing([&] { data_->remove_node(id); });
}

Result<> Scene::remove(MeshId id) {
    return guarded([&] { data_->meshes.remove(id); });
}

Result<> Scene::remove(TextureId id) {
    return guarded([&] {
        for (const NodeId node : data_->nodes().ids()) {
            const auto& sprite = data_->nodes().at(node).node.sprite;
            if (id && sprite && sprite->texture == id) fail("a sprite still shows the texture");
        }
        data_->textures.remove(id);
    });
}

Result<> Scene::remove(MaterialId id) {
    return data_->changing([&] { data_->remove_material(id); });
}

Result<> Scene::set_parent(NodeId id, NodeId parent) {
    return data_->changing([&] {
        const Node& node = data_->nodes().at(id).node;
        for (NodeId above = parent; above; above = data_->nodes().at(above).node.parent) {
            if (above == id) fail("node \"{}\" cannot become its own descendant", node.name);
        }
        data_->set_parent(id, parent);
    });
}

NodeId Scene::find(std::string_view name) const {
    for (const NodeId id : data_->nodes().ids()) {
        if (data_->nodes().at(id).node.name == name) return id;
    }
    return {};
}

std::vector<NodeId> Scene::nodes() const { return data_->nodes().ids(); }

Result<Node> Scene::node(NodeId id) const {
    return guarded([&] { return data_->nodes().at(id).node; });
}

Result<glm::mat4> Scene::world_from_node(NodeId id) const {
    return guarded([&] { return data_->nodes().at(id).inherited.world_from_node; });
}

Result<Camera> Scene::camera(NodeId id) const {
    return guarded([&] {
        const Node& node = data_->nodes().at(id).node;
        if (!node.camera_fov_y && !node.camera_height) fail("the node \"{}\" is not a camera", node.name);
        const glm::mat4& world = data_->nodes().at(id).inherited.world_from_node;
        const glm::quat rotation =
            glm::quatLookAtRH(-glm::normalize(glm::vec3(world[2])), glm::normalize(glm::vec3(world[1])));
        return Camera{.position = glm::vec3(world[3]),
                      .rotation = rotation,
                      .fov_y = node.camera_fov_y.value_or(Camera().fov_y),
                      .focus = node.camera_focus * data_->scale(),
                      .height = node.camera_height.value_or(0) * data_->scale()};
    });
}

Result<IsoCamera> Scene::iso_camera(NodeId id) const {
    return guarded([&] {
        const Node& node = data_->nodes().at(id).node;
        if (!node.camera_zoom) fail("the node \"{}\" is not a camera for trixel mode", node.name);
        const glm::mat4& world = data_->nodes().at(id).inherited.world_from_node;
        const float quarters = (glm::degrees(std::atan2(world[2].x, world[2].z)) - 45) / 90;
        return IsoCamera{voxel_from_world(glm::dvec3(world[3])), static_cast<int>(std::lround(quarters)) & 3,
                         *node.camera_zoom};
    });
}

float Scene::scale() const { return data_->scale(); }

}  // namespace tessera
