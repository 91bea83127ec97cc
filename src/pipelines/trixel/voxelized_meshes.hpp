#pragma once

#include "snapshot/draw_items.hpp"
#include "voxels/voxel_model.hpp"

namespace tessera {

/// One node's mesh as voxels about `origin`, which is a whole number in voxel space.
struct VoxelizedMesh {
    NodeId node;
    std::uint64_t entity = 0;
    Outlines outlines;
    glm::dvec3 origin{0};
    Fingerprint state;
    std::shared_ptr<const VoxelModel> model;
};

/// The scene's meshes, a voxel to a unit. Only those that have changed are done again.
std::vector<VoxelizedMesh> voxelize_meshes(const DrawItems& items, std::span<const VoxelizedMesh> earlier,
                                           bool with_glass);

}  // namespace tessera
