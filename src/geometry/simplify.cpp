#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

#include "geometry/math.hpp"
#include "geometry/mesh_data.hpp"
#include "support/worker_pool.hpp"

namespace tessera {
namespace {

using Indices = std::vector<std::uint32_t>;

// Errors, in powers of two, as a share of the mesh's longest side.
constexpr int finest = -10;
constexpr int coarsest = -1;
// The error that is asked for is about a texel. A triangle that strays so far and spans many texels would shade itself,
// or let what lies just beneath it show through, in a patch that the eye finds at once. So triangles may grow as large
// as they like only within a small share of that error, and use the rest only while they are smaller than texels.
constexpr float unseen_share = 1.0f / 16;
constexpr float triangles_per_squared_error = 0.5f;
constexpr std::size_t patch_indices = 256 * cluster_indices;

/// Keeps the patch's border, so that it still joins its neighbours. `error` is in the vertices' units.
Indices thin_patch(std::span<const std::uint32_t> patch, std::span<const Vertex> vertices, float error) {
    Indices local(patch.begin(), patch.end());
    const Indices originals = renumber(local);
    std::vector<glm::vec3> positions;
    for (const std::uint32_t index : originals) positions.push_back(vertices[index].position);
    const float side = meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(glm::vec3));
    local.resize(meshopt_simplify(local.data(), local.data(), local.size(), &positions[0].x, positions.size(),
                                  sizeof(glm::vec3), 0, std::min(error / side, 1.0f), meshopt_SimplifyLockBorder,
                                  nullptr));
    for (std::uint32_t& index : local) index = originals[index];
    return local;
}

/// A large mesh, less what no level keeps. Patches that fit in a cache go much faster than the whole, and at once.
Indices thin(const MeshData& mesh, float error) {
    WorkerPool workers;
    std::vector<std::future<Indices>> patches;
    for (std::span rest(mesh.indices); !rest.empty();) {
        const auto patch = rest.first(std::min(patch_indices, rest.size()));
        patches.push_back(workers.add([=, &mesh] { return thin_patch(patch, mesh.rest->vertices, error); }));
        rest = rest.subspan(patch.size());
    }
    Indices all;
    for (std::future<Indices>& patch : patches) std::ranges::copy(patch.get(), std::back_inserter(all));
    return all;
}

/// Towards `count` indices, within `error`, which is a share of the longest side.
Indices collapsed(const Indices& source, std::span<const Vertex> vertices, std::size_t count, float error) {
    if (source.size() <= count || error <= 0) return source;
    Indices indices(source.size());
    indices.resize(meshopt_simplify(indices.data(), source.data(), source.size(), &vertices[0].position.x,
                                    vertices.size(), sizeof(Vertex), count, error, 0, nullptr));
    return indices;
}

}  // namespace

std::shared_ptr<const Simplified> simplify(const MeshData& mesh, float error) {
    const float side = longest_side(mesh.rest->bounds);
    if (!mesh.simplifiable || mesh.indices.size() <= cluster_indices || !(error / side >= std::ldexp(1.0f, finest)))
        return nullptr;
    const int level = std::min(std::ilogb(error / side), coarsest);
    const std::scoped_lock lock(mesh.levels->mutex);
    const auto [entry, added] = mesh.levels->simplified.try_emplace(level);
    if (!added) return entry->second;

    const bool large = mesh.indices.size() > 4 * patch_indices;
    const float thinning = large ? std::ldexp(1.0f, finest - 1) : 0;
    if (large && mesh.levels->thinned.empty()) mesh.levels->thinned = thin(mesh, thinning * side);
    const Indices& source = large ? mesh.levels->thinned : mesh.indices;
    const std::vector<Vertex>& vertices = mesh.rest->vertices;
    const float share = std::ldexp(1.0f, level);
    const float enough = triangles_per_squared_error * mesh.enclosure.area / (share * side * share * side);
    Indices indices = collapsed(source, vertices, 0, unseen_share * share - thinning);
    indices = collapsed(indices, vertices, 3 * static_cast<std::size_t>(std::min(enough, 1e9f)),
                        (1 - unseen_share) * share - thinning);
    if (indices.empty() || indices.size() > mesh.indices.size() * 7 / 8) return nullptr;
    order_into_clusters(indices, vertices);
    std::vector<Bounds> clusters = cluster_bounds(indices, vertices);
    return entry->second = std::make_shared<const Simplified>(Simplified{std::move(indices), std::move(clusters)});
}

}  // namespace tessera
