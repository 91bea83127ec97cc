#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "tessera/handle.hpp"
#include "tessera/space.hpp"

namespace tessera {

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};       ///< A primitive whose normals are all zero is shaded flat.
    glm::vec2 uv{0};           ///< For the colour texture; (0, 0) is its top left.
    glm::vec2 emission_uv{0};  ///< For the emission texture.
    glm::vec4 color{1};        ///< Linear RGB and alpha.
};

/// Four of the joints that pull one vertex.
struct JointWeights {
    std::array<std::uint16_t, 4> joints{};  ///< Indices into the node's Skin.
    glm::vec4 weights{0};
};

/// Offsets for each vertex, at weight 1. Either list may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
};

/// Triangles of one material. Their fronts wind anticlockwise.
struct Primitive {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    MaterialId material;                                ///< None is plain white.
    std::vector<std::vector<JointWeights>> joint_sets;  ///< Each set has an entry for every vertex.
    std::vector<MorphTarget> morph_targets;
};

struct Mesh {
    std::vector<Primitive> primitives;
};

/// A box centred on the origin.
Mesh box_mesh(glm::vec3 size, MaterialId material = {});

}  // namespace tessera
