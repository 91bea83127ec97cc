#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "geometry/clusters.hpp"
#include "geometry/enclosure.hpp"
#include "support/fingerprint.hpp"

namespace tessera {

/// A mesh's vertices in one pose. It never changes, so GPU copies can be kept by its address.
struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<Bounds> clusters;
    Bounds bounds;
};

/// Fewer triangles over the same vertices at rest.
struct Simplified {
    std::vector<std::uint32_t> indices;
    std::vector<Bounds> clusters;
};

/// A primitive, checked and ordered for drawing.
struct MeshData {
    std::shared_ptr<const Geometry> rest;
    std::vector<std::uint32_t> indices;
    std::vector<std::vector<JointWeights>> joint_sets;
    std::vector<MorphTarget> morph_targets;
    MaterialId material;
    std::size_t joints_needed = 0;
    bool simplifiable = true;
    bool faceted = false;  // It has no normals of its own.
    bool tinted = false;   // Some vertex is not white.

    bool see_through = false;  // Some vertex has an alpha below 1.
    Fingerprint digest;
    Enclosure enclosure;  // At rest. Voxels and sprites have none.

    /// Made when first wanted, by whichever thread that is: scenes share their meshes.
    struct Levels {
        std::mutex mutex;
        std::map<int, std::shared_ptr<const Simplified>> simplified;
        std::vector<std::uint32_t> thinned;  // What a large mesh's are made from.
    };
    std::unique_ptr<Levels> levels = std::make_unique<Levels>();

    [[nodiscard]] std::span<const std::uint32_t> cluster(std::size_t index) const {
        const auto rest_of_indices = std::span(indices).subspan(index * cluster_indices);
        return rest_of_indices.first(std::min(cluster_indices, rest_of_indices.size()));
    }
};

/// A `loose` primitive may be wrong and in any order. Otherwise it is taken as it is, and never simplified.
/// Its bounds are grown by `padding`.
std::shared_ptr<const MeshData> prepare_mesh(Primitive primitive, bool loose = true, float padding = 0);

/// Numbers the vertices that `indices` use from 0, in order of first use, and returns each one's old number.
std::vector<std::uint32_t> renumber(std::span<std::uint32_t> indices);

/// The simplest version within `error` of the mesh, in its own units; none if that would save little.
std::shared_ptr<const Simplified> simplify(const MeshData& mesh, float error);

/// Morphs the mesh, then skins it if there are `joints`, each of which maps the mesh into the new space.
std::shared_ptr<const Geometry> deform(const MeshData& mesh, std::span<const float> morph_weights,
                                       std::span<const glm::mat4> joints);

}  // namespace tessera
