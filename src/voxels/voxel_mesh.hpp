// Voxels and shapes as triangles: for the pipelines that draw meshes, and for shadows and glass in trixel mode.
#pragma once

#include "geometry/mesh_data.hpp"
#include "voxels/voxel_model.hpp"

namespace tessera {

/// The faces that show one kind of voxel, in the node's own space with the world's axes.
struct VoxelFaces {
    std::shared_ptr<const MeshData> mesh;
    bool glass = false;
    bool glows = false;
};

struct ChunkMesh {
    std::vector<VoxelFaces> meshes;
};

/// What becomes of the voxels that are not glass.
enum class Solids {
    left_out,
    bare,  // Faces with no colours or normals, which cast the same shadows in a third of the memory.
    colored
};

/// A chunk's uncovered faces, merged where they are alike.
const ChunkMesh& chunk_mesh(const VoxelModel& model, const VoxelModel::Key& key, Solids solids);

}  // namespace tessera
