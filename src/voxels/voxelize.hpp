#pragma once

#include "geometry/mesh_data.hpp"
#include "look/color.shared.h"
#include "look/resolved_material.hpp"
#include "tessera/voxels.hpp"

namespace tessera {

/// One primitive with its material, as it is posed.
struct PosedMesh {
    std::shared_ptr<const MeshData> mesh;
    std::shared_ptr<const ResolvedMaterial> material;
    std::shared_ptr<const glsl::Swaps> swaps;  // None for most.
    std::shared_ptr<const Geometry> geometry;
    glm::mat4 world_from_mesh{1};
    bool mirrored = false;  // Its fronts wind clockwise in world space.

    [[nodiscard]] bool has_glass() const { return material->has_glass || (material->blend && mesh->see_through); }
};

/// The voxels that the meshes' surfaces pass through, once `world` has moved them. Each has the colour of one point, so
/// that swatches are never blended.
std::vector<Voxel> voxelize(std::span<const PosedMesh* const> meshes, const glm::mat4& world, bool with_glass);

}  // namespace tessera
