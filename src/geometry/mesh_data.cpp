#include "geometry/mesh_data.hpp"

#include <unordered_map>

#include "geometry/math.hpp"
#include "support/failure.hpp"

namespace tessera {
namespace {

void check(const Primitive& primitive) {
    const std::size_t count = primitive.vertices.size();
    if (primitive.indices.empty() || primitive.indices.size() % 3 != 0) {
        fail("{} indices do not make whole triangles", primitive.indices.size());
    }
    if (const auto greatest = std::ranges::max(primitive.indices); greatest >= count) {
        fail("index {} is out of range: there are {} vertices", greatest, count);
    }
    for (std::size_t index = 0; index < count; ++index) {
        if (!is_finite(primitive.vertices[index])) fail("vertex {} holds a number that is not finite", index);
    }
    for (const auto& set : primitive.joint_sets) {
        if (set.size() != count) fail("there are joint weights for {} of {} vertices", set.size(), count);
    }
    for (const MorphTarget& target : primitive.morph_targets) {
        for (const std::size_t size : {target.positions.size(), target.normals.size()}) {
            if (size != 0 && size != count) fail("a morph target moves {} of {} vertices", size, count);
        }
        if (!std::ranges::all_of(target.positions, is_finite<glm::vec3>))
            fail("a morph target holds a number that is not finite");
    }
}

/// Some exporters give each of a model's primitives all of its vertices.
void drop_unused_vertices(Primitive& primitive) {
    const std::vector<std::uint32_t> used = renumber(primitive.indices);
    const auto keep = [&]<class Value>(std::vector<Value>& values) {
        std::vector<Value> kept;
        for (std::size_t at = 0; at < used.size() && !values.empty(); ++at) kept.push_back(values[used[at]]);
        values = std::move(kept);
    };
    keep(primitive.vertices);
    std::ranges::for_each(primitive.joint_sets, keep);
    for (MorphTarget& target : primitive.morph_targets) {
        keep(target.positions);
        keep(target.normals);
    }
}

std::shared_ptr<const Geometry> make_geometry(const MeshData& mesh, std::vector<Vertex> vertices, float padding = 0) {
    Geometry geometry{.vertices = std::move(vertices)};
    geometry.clusters = cluster_bounds(mesh.indices, geometry.vertices);
    for (Bounds& cluster : geometry.clusters)
        geometry.bounds.include(cluster = {cluster.min - padding, cluster.max + padding});
    return std::make_shared<const Geometry>(std::move(geometry));
}

void morph(std::vector<Vertex>& vertices, const MorphTarget& target, float weight) {
    for (std::size_t i = 0; i < target.positions.size(); ++i) vertices[i].position += weight * target.positions[i];
    for (std::size_t i = 0; i < target.normals.size(); ++i) vertices[i].normal += weight * target.normals[i];
}

void skin(std::vector<Vertex>& vertices, const MeshData& mesh, std::span<const glm::mat4> joints) {
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        glm::mat4 blend(0);
        for (const auto& set : mesh.joint_sets) {
            for (int k = 0; k < 4; ++k) {
                if (set[index].weights[k] > 0) blend += joints[set[index].joints[k]] * set[index].weights[k];
            }
        }
        // The last element sums the weights, which exporters do not always normalise.
        const float total = blend[3][3];
        blend = total > 0 ? blend / total : joints.front();
        Vertex& vertex = vertices[index];
        vertex.position = glm::vec3(blend * glm::vec4(vertex.position, 1));
        vertex.normal = glm::mat3(blend) * vertex.normal;
    }
}

}  // namespace

std::vector<std::uint32_t> renumber(std::span<std::uint32_t> indices) {
    std::unordered_map<std::uint32_t, std::uint32_t> numbers(indices.size() / 2);
    std::vector<std::uint32_t> originals;
    for (std::uint32_t& index : indices) {
        const auto [entry, added] = numbers.try_emplace(index, originals.size());
        if (added) originals.push_back(index);
        index = entry->second;
    }
    return originals;
}

std::shared_ptr<const MeshData> prepare_mesh(Primitive primitive, bool loose, float padding) {
    if (loose) check(primitive);
    if (loose && primitive.vertices.size() > primitive.indices.size()) drop_unused_vertices(primitive);
    MeshData mesh{
        .indices = std::move(primitive.indices),
        .joint_sets = std::move(primitive.joint_sets),
        .morph_targets = std::move(primitive.morph_targets),
        .material = primitive.material,
        .simplifiable = loose,
        .faceted = std::ranges::all_of(primitive.vertices, [](const Vertex& v) { return v.normal == glm::vec3(0); }),
        .tinted = std::ranges::any_of(primitive.vertices, [](const Vertex& v) { return v.color != glm::vec4(1); }),
        .see_through = std::ranges::any_of(primitive.vertices, [](const Vertex& v) { return v.color.a < 1; })};
    mesh.digest.add_bytes(
        {reinterpret_cast<const char*>(primitive.vertices.data()), primitive.vertices.size() * sizeof(Vertex)});
    mesh.digest.add_bytes(
        {reinterpret_cast<const char*>(mesh.indices.data()), mesh.indices.size() * sizeof(std::uint32_t)});
    if (loose) order_into_clusters(mesh.indices, primitive.vertices);
    for (const auto& set : mesh.joint_sets) {
        for (const JointWeights& pull : set) {
            for (int k = 0; k < 4; ++k) {
                const std::size_t needed = pull.weights[k] > 0 ? pull.joints[k] + 1 : 1;
                mesh.joints_needed = std::max(mesh.joints_needed, needed);
            }
        }
    }
    mesh.rest = make_geometry(mesh, std::move(primitive.vertices), padding);
    if (loose) mesh.enclosure = measure_enclosure(mesh.indices, mesh.rest->vertices, mesh.rest->bounds.center());
    return std::make_shared<const MeshData>(std::move(mesh));
}

std::shared_ptr<const Geometry> deform(const MeshData& mesh, std::span<const float> morph_weights,
                                       std::span<const glm::mat4> joints) {
    const std::size_t targets = std::min(morph_weights.size(), mesh.morph_targets.size());
    if (targets == 0 && joints.empty()) return mesh.rest;

    std::vector<Vertex> vertices = mesh.rest->vertices;
    for (std::size_t target = 0; target < targets; ++target) {
        if (morph_weights[target] != 0) morph(vertices, mesh.morph_targets[target], morph_weights[target]);
    }
    if (!joints.empty()) skin(vertices, mesh, joints);
    return make_geometry(mesh, std::move(vertices));
}

}  // namespace tessera
