#include <meshoptimizer.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <thread>

#include "scene/surface.hpp"

namespace tessera {
namespace {

using Indices = std::vector<std::uint32_t>;

// Errors, in powers of two, as a share of the surface's longest side.
constexpr int finest = -10;
constexpr int coarsest = -3;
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

/// A large surface, less what no level keeps. Patches that fit in a cache go much faster than the whole, and at once.
Indices thin(const Surface& surface, float error) {
    std::vector<Indices> patches((surface.indices.size() + patch_indices - 1) / patch_indices);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t patch = next++; patch < patches.size(); patch = next++) {
            const auto rest = std::span(surface.indices).subspan(patch * patch_indices);
            patches[patch] =
                thin_patch(rest.first(std::min(patch_indices, rest.size())), surface.rest->vertices, error);
        }
    };
    std::vector<std::future<void>> workers(
        std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, patches.size()));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
    Indices all;
    for (const Indices& patch : patches) all.insert(all.end(), patch.begin(), patch.end());
    return all;
}

}  // namespace

std::shared_ptr<const Simplified> simplify(const Surface& surface, float error) {
    const glm::vec3 half = surface.rest->bounds.half_size();
    const float side = 2 * std::max({half.x, half.y, half.z});
    if (!surface.simplifiable || surface.indices.size() <= cluster_indices ||
        !(error / side >= std::ldexp(1.0f, finest)))
        return nullptr;
    const int level = std::min(std::ilogb(error / side), coarsest);
    const auto [entry, added] = surface.simplified.try_emplace(level);
    if (!added) return entry->second;

    const bool large = surface.indices.size() > 4 * patch_indices;
    const float thinning = large ? std::ldexp(1.0f, finest - 1) : 0;
    if (large && surface.thinned.empty()) surface.thinned = thin(surface, thinning * side);
    const Indices& source = large ? surface.thinned : surface.indices;
    const std::vector<Vertex>& vertices = surface.rest->vertices;
    Indices indices(source.size());
    indices.resize(meshopt_simplify(indices.data(), source.data(), source.size(), &vertices[0].position.x,
                                    vertices.size(), sizeof(Vertex), 0, std::ldexp(1.0f, level) - thinning, 0,
                                    nullptr));
    if (indices.empty() || indices.size() > surface.indices.size() * 7 / 8) return nullptr;
    order_into_clusters(indices, vertices);
    std::vector<Bounds> clusters = cluster_bounds(indices, vertices);
    return entry->second = std::make_shared<const Simplified>(Simplified{std::move(indices), std::move(clusters)});
}

}  // namespace tessera
