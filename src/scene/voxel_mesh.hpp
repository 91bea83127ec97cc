// Voxels and shapes as triangles: for the pipelines that draw meshes, and for shadows and glass in trixel mode.
#pragma once

#include "scene/surface.hpp"
#include "scene/voxel_model.hpp"

namespace tessera {

/// The faces that show one kind of voxel, in the node's own space with the world's axes.
struct VoxelSurface {
    std::shared_ptr<const Surface> surface;
    bool glass = false;
    bool glows = false;
};

struct ChunkMesh {
    std::vector<VoxelSurface> surfaces;
};

/// What becomes of the voxels that are not glass.
enum class Solids {
    left_out,
    bare,  // Faces with no colours or normals, which cast the same shadows in a third of the memory.
    colored
};

/// A chunk's uncovered faces, merged where they are alike.
const ChunkMesh& chunk_mesh(VoxelModel& model, const VoxelModel::Key& key, Solids solids);

struct SampledShape {
    VoxelModel model;
    float cell = 1;  // The side of its voxels, in the shape's.
};

/// Empty for a custom shape, whose field only a shader can work out.
std::shared_ptr<SampledShape> sample_shape(const Shape& shape);

}  // namespace tessera
