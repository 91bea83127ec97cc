// How far a snapshot's meshes, voxels, shapes' boxes and sprites reach.
#pragma once

#include "snapshot/snapshot.hpp"

namespace tessera {

/// The greatest dot(direction, point), in voxel space; minus infinity if nothing shows.
double farthest_shown(const Snapshot& scene, glm::dvec3 direction);

/// In world space.
Bounds exact_bounds(const Snapshot& scene);

}  // namespace tessera
