// Walks a document's node tree, and adds what each node holds.
#include "formats/gltf/gltf.hpp"

#include <set>

#include "formats/gltf/accessors.hpp"
#include "formats/gltf/animations.hpp"
#include "formats/gltf/compression.hpp"
#include "formats/gltf/lights.hpp"
#include "formats/gltf/meshes.hpp"
#include "scene/scene_data.hpp"
#include "tessera/limits.hpp"

namespace tessera::gltf {
namespace {

glm::quat to_rotation(glm::vec4 xyzw) { return {xyzw.w, xyzw.x, xyzw.y, xyzw.z}; }

Node read_placement(const tinygltf::Node& source) {
    Node node{.name = source.name,
              .transform = {to_vector(source.translation, glm::vec3(0)),
                            to_rotation(to_vector(source.rotation, glm::vec4(0, 0, 0, 1))),
                            to_vector(source.scale, glm::vec3(1))}};
    if (source.matrix.empty()) return node;
    if (source.matrix.size() != 16) fail("its matrix has {} numbers", source.matrix.size());
    for (int column = 0; column < 4; ++column) {
        node.matrix[column] = to_vector(std::span(source.matrix).subspan(std::size_t{4} * column, 4), glm::vec4(0));
    }
    return node;
}

/// Any number of primitives and channels may name one large accessor.
void check_elements(const Document& document) {
    std::uint64_t total = 0;
    const auto add = [&](int accessor) {
        if (accessor >= 0 && accessor < std::ssize(document.accessors))
            check_limit(total += document.accessors[accessor].count, limits::elements, "vertices and keyframes");
    };
    for (const tinygltf::Mesh& mesh : document.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            const auto& attributes = primitive.attributes;
            for (std::size_t pose = 0; pose <= primitive.targets.size() && attributes.contains("POSITION"); ++pose)
                add(attributes.at("POSITION"));
        }
    }
    for (const tinygltf::Animation& animation : document.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (channel.sampler >= 0 && channel.sampler < std::ssize(animation.samplers))
                add(animation.samplers[channel.sampler].output);
        }
    }
}

class Reader {
public:
    explicit Reader(Document document) : document_(std::move(document)), ids_(document_.nodes.size()) {}

    LoadedScene read() {
        check_elements(document_);
        decompress_meshopt(document_);
        add_trees(roots());
        for (int index = 0; index < std::ssize(ids_); ++index) reading("node", index, [&] { add_skin(index); });
        add_animations(document_, ids_, loaded_.scene);
        materials_.finish();
        expose_lights(loaded_.scene);
        for (auto& [order, camera] : cameras_) loaded_.cameras.push_back(std::move(camera));
        return std::move(loaded_);
    }

private:
    /// A file with no scene is a library of parts: all of them are shown.
    [[nodiscard]] std::vector<int> roots() const {
        if (!document_.scenes.empty())
            return item(document_.scenes, std::max(document_.defaultScene, 0), "scene").nodes;
        std::set<int> children;
        for (const tinygltf::Node& node : document_.nodes) children.insert(node.children.begin(), node.children.end());
        std::vector<int> all;
        for (int index = 0; index < std::ssize(ids_); ++index) {
            if (!children.contains(index)) all.push_back(index);
        }
        return all;
    }

    void add_trees(const std::vector<int>& nodes, NodeId parent = {}, int depth = 1) {
        for (const int index : nodes) {
            check_limit(depth, limits::nesting, "levels of nodes");
            const tinygltf::Node& source = item(document_.nodes, index, "node");
            NodeId& id = item(ids_, index, "node");
            if (id) fail("node {} is its own ancestor, or has two parents", index);
            id = reading("node", index, [&] { return add_node(source, parent); });
            add_trees(source.children, id, depth + 1);
        }
    }

    NodeId add_node(const tinygltf::Node& source, NodeId parent) {
        Node node = read_placement(source);
        node.parent = parent;
        if (source.mesh >= 0) {
            if (!meshes_.contains(source.mesh))
                meshes_[source.mesh] = add_mesh(document_, source.mesh, materials_, loaded_);
            node.mesh = meshes_.at(source.mesh);
            const auto& weights =
                source.weights.empty() ? item(document_.meshes, source.mesh, "mesh").weights : source.weights;
            node.morph_weights.assign(weights.begin(), weights.end());
        }
        const tinygltf::Camera* lens = source.camera >= 0 ? &item(document_.cameras, source.camera, "camera") : nullptr;
        if (lens && lens->type == "perspective") node.camera_fov_y = static_cast<float>(lens->perspective.yfov);

        if (lens && lens->type != "perspective")
            node.camera_height = 2 * static_cast<float>(std::abs(lens->orthographic.ymag));
        if (const int light = index_in(member(extension(source.extensions, "KHR_lights_punctual"), "light"));
            light >= 0)
            node.light = read_light(item(document_.lights, light, "light"));

        const tinygltf::Value& instances =
            member(extension(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        const Node instance{.name = node.name, .mesh = node.mesh, .morph_weights = node.morph_weights};
        if (instances.IsObject()) node.mesh = {};
        const NodeId id = unwrap(loaded_.scene.add_node(std::move(node)));
        if (instances.IsObject()) add_instances(instances, instance, id);
        if (lens) {
            const std::string name = lens->name.empty() ? source.name : lens->name;
            cameras_.emplace(source.camera,
                             NamedCamera{name.empty() ? fmt::format("camera{}", source.camera) : name, id});
        }
        return id;
    }

    void add_instances(const tinygltf::Value& attributes, Node instance, NodeId parent) {
        const auto read = [&]<class Element>(const char* name, Element /*type*/) {
            const int accessor = index_in(member(attributes, name));
            return accessor < 0 ? std::vector<Element>() : read_elements<Element>(document_, accessor);
        };
        const auto translations = read("TRANSLATION", glm::vec3());
        const auto rotations = read("ROTATION", glm::vec4());
        const auto scales = read("SCALE", glm::vec3());
        instance.parent = parent;
        const std::size_t count = std::max({translations.size(), rotations.size(), scales.size()});
        loaded_.scene.data().check_room({count});
        for (std::size_t k = 0; k < count; ++k) {
            instance.transform = {};
            if (k < translations.size()) instance.transform.translation = translations[k];
            if (k < rotations.size()) instance.transform.rotation = to_rotation(rotations[k]);
            if (k < scales.size()) instance.transform.scale = scales[k];
            unwrap(loaded_.scene.add_node(instance));
        }
    }

    void add_skin(int index) {
        const int skin_index = item(document_.nodes, index, "node").skin;
        if (skin_index < 0 || !item(ids_, index, "node")) return;
        const tinygltf::Skin& source = item(document_.skins, skin_index, "skin");
        Skin skin{.joint_from_mesh = std::vector(source.joints.size(), glm::mat4(1))};
        for (const int joint : source.joints) {
            skin.joints.push_back(item(ids_, joint, "node"));
            if (!skin.joints.back()) fail("its joint, node {}, is not in the scene", joint);
        }
        if (source.inverseBindMatrices >= 0)
            skin.joint_from_mesh = read_elements<glm::mat4>(document_, source.inverseBindMatrices);
        skin.joint_from_mesh.resize(
            std::min(skin.joint_from_mesh.size(), skin.joints.size()));  // Spare ones are allowed.
        unwrap(loaded_.scene.set_skin(item(ids_, index, "node"), std::move(skin)));
    }

    Document document_;
    std::vector<NodeId> ids_;
    LoadedScene loaded_;
    Materials materials_{document_, loaded_};
    std::map<int, MeshId> meshes_;
    std::multimap<int, NamedCamera> cameras_;  // By the file's camera, which sets their order.
};

}  // namespace
}  // namespace tessera::gltf

namespace tessera {

LoadedScene read_gltf(std::span<const unsigned char> file, const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> named;
    LoadedScene loaded = gltf::Reader(gltf::parse_document(file, folder, named)).read();
    loaded.files = std::move(named);
    return loaded;
}

}  // namespace tessera
