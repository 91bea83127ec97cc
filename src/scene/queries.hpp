// Geometric questions about a posed scene, answered on the CPU.
#pragma once

#include <optional>
#include <span>

#include "scene/frustum.hpp"
#include "scene/scene_data.hpp"

namespace tessera {

/// Both sides of every triangle count, and textures cut nothing away.
std::optional<Hit> first_hit(std::span<const Part> parts, glm::vec3 origin, glm::vec3 direction);

/// The greatest dot(direction, vertex); minus infinity if there are no parts.
float farthest_along(std::span<const Part> parts, glm::vec3 direction);

/// Nothing inside the frustum is nearer to `point` than this; infinity if it holds nothing.
float clearance(std::span<const Part> parts, const Frustum& frustum, glm::vec3 point);

/// Changes when anything that the frustum reaches does, and is the default Fingerprint if it reaches nothing.
Fingerprint contents(std::span<const Part> parts, const Frustum& frustum);

}  // namespace tessera
