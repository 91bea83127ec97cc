#pragma once

#include "scene/scene_data.hpp"

namespace tessera {

/// The voxels that the parts' surfaces pass through, once `world` has moved them. Each has the colour of one point, so
/// that swatches are never blended.
std::vector<Voxel> voxelize(std::span<const Part* const> parts, const glm::mat4& world, bool with_glass);

/// One node's mesh as voxels about `origin`, which is a whole number in voxel space.
struct VoxelizedMesh {
    NodeId node;
    glm::dvec3 origin{0};
    Fingerprint state;
    std::shared_ptr<VoxelModel> model;
};

/// The scene's meshes, a voxel to a unit. Only those that have changed are done again.
std::vector<VoxelizedMesh> voxelize_meshes(SceneData& scene, std::span<const VoxelizedMesh> earlier, bool with_glass);

}  // namespace tessera
