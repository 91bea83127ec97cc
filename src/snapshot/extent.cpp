#include "snapshot/extent.hpp"

#include <algorithm>
#include <cmath>

#include "snapshot/queries.hpp"
#include "tessera/iso.hpp"
#include "voxels/shapes.hpp"

namespace tessera {
namespace {

double exact_reach(const Bounds& bounds, glm::dvec4 plane) {
    const glm::vec3 corner = glm::mix(bounds.min, bounds.max, glm::greaterThan(glm::dvec3(plane), glm::dvec3(0)));
    return glm::dot(plane, glm::dvec4(corner, 1));
}

}  // namespace

double farthest_shown(const Snapshot& scene, glm::dvec3 direction) {
    const glm::vec3 in_world = world_from_voxel(direction);
    double farthest = farthest_mesh_point(scene.items, in_world);
    for (const auto& [index, sprite] : scene.placed.sprites)
        farthest =
            std::max<double>(farthest, glm::dot(in_world, sprite.position) + sprite.reach * glm::length(in_world));
    for (const auto& entry : scene.placed.nodes) {
        const PlacedNode& node = entry.second;
        const auto plane_for = [&](int joint) { return glm::dvec4(direction, 0) * node.voxel_matrix(joint); };
        if (node.shape && node.shape->visible) {
            farthest =
                std::max(farthest, exact_reach({-half_extent(*node.shape), half_extent(*node.shape)}, plane_for(-1)));
        }
        if (!node.model) continue;

        // Farthest chunks first, so that the rest need not be opened.
        std::vector<std::tuple<double, const VoxelModel::Chunk*, int>> candidates;
        std::map<int, glm::dvec4> planes;
        for (const auto& [joint, bounds] : node.model->summary().bounds) planes[joint] = plane_for(joint);
        for (const auto& [key, chunk] : node.model->chunks())
            candidates.emplace_back(exact_reach(chunk.bounds, planes[key.joint]), &chunk, key.joint);
        std::ranges::sort(candidates, std::greater());
        for (const auto& [limit, chunk, joint] : candidates) {
            if (limit <= farthest) break;
            const glm::dvec4 plane = planes[joint];
            for (const std::uint32_t index : chunk->members) {
                const glm::vec3 corner = node.model->voxels()[index].position;
                farthest = std::max(farthest, exact_reach({corner, corner + 1.0f}, plane));
            }
        }
    }
    return farthest;
}

Bounds exact_bounds(const Snapshot& scene) {
    const auto farthest = [&](glm::vec3 way) {
        return static_cast<float>(farthest_shown(scene, voxel_from_world(way)));
    };
    Bounds exact;
    for (int axis = 0; axis < 3; ++axis) {
        exact.max[axis] = farthest(glm::mat3(1)[axis]);
        exact.min[axis] = -farthest(-glm::mat3(1)[axis]);
    }
    return exact;
}

}  // namespace tessera
