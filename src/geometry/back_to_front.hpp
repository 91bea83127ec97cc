#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace tessera {

/// Reorders triangles so that each comes after those that it covers. `eye` is in homogeneous form: a place, or the
/// direction towards a parallel viewer. Planes that part the triangles settle the order exactly, as in a BSP tree.
/// Where there is none, as on a curved surface, the farthest from `center` come first. No triangle is cut, so two that
/// pass through each other keep one order.
std::vector<std::uint32_t> back_to_front(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
                                         glm::vec4 eye, glm::vec3 center);

}  // namespace tessera
