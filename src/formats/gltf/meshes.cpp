#include "formats/gltf/meshes.hpp"

#include <numeric>

#include "formats/gltf/accessors.hpp"
#include "formats/gltf/compression.hpp"
#include "tessera/limits.hpp"

namespace tessera::gltf {
namespace {

using Attributes = std::map<std::string, int>;

/// Empty if the attribute is absent.
template <class Element>
std::vector<Element> read_attribute(const Document& document, const Attributes& attributes, const std::string& name,
                                    std::size_t count) {
    if (!attributes.contains(name)) return {};
    return within(name, [&] {
        std::vector<Element> values = read_elements<Element>(document, attributes.at(name));
        if (values.size() != count) fail("it has {} values for {} vertices", values.size(), count);
        return values;
    });
}

std::vector<Vertex> read_vertices(const Document& document, const Attributes& attributes, const MaterialUse& material) {
    const auto positions =
        within("POSITION", [&] { return read_elements<glm::vec3>(document, attributes.at("POSITION")); });
    std::vector<Vertex> vertices(positions.size());
    const auto fill = [&]<class Member>(Member Vertex::*member, const std::vector<Member>& values) {
        for (std::size_t index = 0; index < values.size(); ++index) vertices[index].*member = values[index];
    };
    const auto uvs = [&](int set) {
        return read_attribute<glm::vec2>(document, attributes, fmt::format("TEXCOORD_{}", set), vertices.size());
    };
    fill(&Vertex::position, positions);
    fill(&Vertex::normal, read_attribute<glm::vec3>(document, attributes, "NORMAL", vertices.size()));
    fill(&Vertex::uv, uvs(material.color_uv_set));
    fill(&Vertex::emission_uv, uvs(material.emission_uv_set));
    if (attributes.contains("COLOR_0") && component_count(document, attributes.at("COLOR_0")) == 3) {
        for (std::size_t index = 0;
             const glm::vec3 color : read_attribute<glm::vec3>(document, attributes, "COLOR_0", vertices.size())) {
            vertices[index++].color = {color, 1};
        }
    } else {
        fill(&Vertex::color, read_attribute<glm::vec4>(document, attributes, "COLOR_0", vertices.size()));
    }
    return vertices;
}

std::vector<std::uint32_t> read_triangles(const Document& document, const tinygltf::Primitive& source,
                                          std::size_t vertex_count) {
    std::vector<std::uint32_t> listed;
    if (source.attributes.contains(indices_attribute)) {
        listed = within("indices", [&] { return read_indices(document, source.attributes.at(indices_attribute)); });
    } else {
        listed.resize(vertex_count);
        std::iota(listed.begin(), listed.end(), 0);
    }
    if (source.mode == TINYGLTF_MODE_TRIANGLES) return listed;

    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < listed.size(); ++i) {
        if (source.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangles.insert(triangles.end(), {listed[i + 1], listed[i + 2], listed[0]});
        } else {
            triangles.insert(triangles.end(), {listed[i], listed[i + 1 + i % 2], listed[i + 2 - i % 2]});
        }
    }
    return triangles;
}

std::vector<std::vector<JointWeights>> read_joint_sets(const Document& document, const Attributes& attributes,
                                                       std::size_t count) {
    std::vector<std::vector<JointWeights>> sets;
    for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        const auto joints = read_attribute<glm::vec4>(document, attributes, fmt::format("JOINTS_{}", set), count);
        const auto weights = read_attribute<glm::vec4>(document, attributes, fmt::format("WEIGHTS_{}", set), count);
        if (weights.size() != count) fail("JOINTS_{0} has no WEIGHTS_{0}", set);
        std::vector<JointWeights>& pulls = sets.emplace_back(count);
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            for (int k = 0; k < 4; ++k) {
                if (!(joints[vertex][k] >= 0 && joints[vertex][k] < limits::joints) ||
                    !std::isfinite(weights[vertex][k]))
                    fail("vertex {} has a joint or a weight that is out of range", vertex);
                pulls[vertex].joints[k] = static_cast<std::uint16_t>(joints[vertex][k]);
            }
            pulls[vertex].weights = weights[vertex];
        }
    }
    return sets;
}

Primitive read_primitive(const Document& document, const tinygltf::Primitive& source, const MaterialUse& material) {
    Primitive primitive{.vertices = read_vertices(document, source.attributes, material), .material = material.id};
    const std::size_t count = primitive.vertices.size();
    primitive.indices = read_triangles(document, source, count);
    primitive.joint_sets = read_joint_sets(document, source.attributes, count);
    for (const Attributes& target : source.targets) {
        primitive.morph_targets.push_back({read_attribute<glm::vec3>(document, target, "POSITION", count),
                                           read_attribute<glm::vec3>(document, target, "NORMAL", count)});
    }
    return primitive;
}

}  // namespace

MeshId add_mesh(Document& document, int index, Materials& materials, LoadedScene& loaded) {
    tinygltf::Mesh& source = item(document.meshes, index, "mesh");
    return reading("mesh", index, [&] {
        Mesh mesh;
        bool has_lines = false;
        for (int place = 0; tinygltf::Primitive & primitive : source.primitives) {
            reading("primitive", place++, [&] {
                if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
                    fail("there is no mode {}", primitive.mode);
                has_lines |= primitive.mode < TINYGLTF_MODE_TRIANGLES;
                if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) return;
                decompress_draco(document, primitive);
                mesh.primitives.push_back(read_primitive(document, primitive, materials.use(primitive.material)));
                if (mesh.primitives.back().indices.empty()) mesh.primitives.pop_back();
            });
        }
        if (has_lines)
            loaded.warnings.push_back(
                fmt::format("mesh {} \"{}\" has points or lines, which are not drawn", index, source.name));
        return unwrap(loaded.scene.add_mesh(std::move(mesh)));
    });
}

}  // namespace tessera::gltf
