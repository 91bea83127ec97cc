// Where a scene's voxels and shapes stand, in voxel space.
#pragma once

#include "scene/scene_data.hpp"

namespace tessera {

/// Maps a node's own voxel space into the scene's; for a skinned model, that of one joint's voxels.
glm::dmat4 figure_matrix(SceneData& scene, const NodeData& node, int joint = -1);

/// The box about its centre that holds the shape.
glm::vec3 half_extent(const Shape& shape);

/// The greatest dot(direction, point) in any visible mesh, voxel, shape's box or sprite's reach; minus infinity if
/// there is none.
double farthest_shown(SceneData& scene, glm::dvec3 direction);

}  // namespace tessera
