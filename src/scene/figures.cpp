#include "scene/figures.hpp"

#include <algorithm>
#include <cmath>

#include "scene/queries.hpp"
#include "scene/sprites.hpp"
#include "tessera/iso.hpp"

namespace tessera {
namespace {

double exact_reach(const Bounds& bounds, glm::dvec4 plane) {
    const glm::vec3 corner = glm::mix(bounds.min, bounds.max, glm::greaterThan(glm::dvec3(plane), glm::dvec3(0)));
    return glm::dot(plane, glm::dvec4(corner, 1));
}

}  // namespace

glm::dmat4 figure_matrix(SceneData& scene, const NodeData& node, int joint) {
    const glm::dmat4 swap(glm::dmat3(voxel_from_world(glm::dvec3(1, 0, 0)), voxel_from_world(glm::dvec3(0, 1, 0)),
                                     voxel_from_world(glm::dvec3(0, 0, 1))));
    return swap * glm::dmat4(scene.joint_matrix(node, joint)) * glm::transpose(swap);
}

glm::vec3 half_extent(const Shape& shape) {
    glm::vec3 size = shape.size;
    if (shape.kind == Shape::Kind::sphere) size = glm::vec3(size.x);
    if (shape.kind == Shape::Kind::cylinder) size.y = size.x;
    if (shape.kind == Shape::Kind::wing) size.z += 2 * std::abs(shape.bend);
    return size / 2.0f;
}

double farthest_shown(SceneData& scene, glm::dvec3 direction) {
    const glm::vec3 in_world = world_from_voxel(direction);
    double farthest = farthest_along(scene.parts().list, in_world);
    for (const NodeId id : scene.sprites()) {
        const NodeData& data = scene.nodes.at(id);
        const float size =
            sprite_reach(scene, data.node.sprite.value_or(Sprite())) * glm::length(data.world_from_node[1]);
        farthest = std::max<double>(
            farthest, glm::dot(in_world, glm::vec3(data.world_from_node[3])) + size * glm::length(in_world));
    }
    for (const NodeId id : scene.figures()) {
        const NodeData& data = scene.nodes.at(id);
        const auto plane_for = [&](int joint) { return glm::dvec4(direction, 0) * figure_matrix(scene, data, joint); };
        if (data.node.shape && data.node.shape->visible) {
            farthest = std::max(
                farthest, exact_reach({-half_extent(*data.node.shape), half_extent(*data.node.shape)}, plane_for(-1)));
        }
        if (!data.model) continue;

        // Farthest chunks first, so that the rest need not be opened.
        std::vector<std::tuple<double, const VoxelModel::Chunk*, int>> candidates;
        std::map<int, glm::dvec4> planes;
        for (const auto& [joint, bounds] : data.model->summary().bounds) planes[joint] = plane_for(joint);
        for (const auto& [key, chunk] : data.model->chunks())
            candidates.emplace_back(exact_reach(chunk.bounds, planes[key.joint]), &chunk, key.joint);
        std::ranges::sort(candidates, std::greater());
        for (const auto& [limit, chunk, joint] : candidates) {
            if (limit <= farthest) break;
            const glm::dvec4 plane = planes[joint];
            for (const std::uint32_t index : chunk->members) {
                const glm::vec3 corner = data.model->voxels()[index].position;
                farthest = std::max(farthest, exact_reach({corner, corner + 1.0f}, plane));
            }
        }
    }
    return farthest;
}

}  // namespace tessera
