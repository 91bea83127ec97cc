#pragma once

#include <span>

#include "tessera/mesh.hpp"

namespace tessera {

/// How some triangles wrap space, in their own units.
struct Enclosure {
    float area = 0;
    bool closed = false;      // They have no open edge, and their fronts face out.
    bool inside_out = false;  // They wrap a space with their fronts facing in, as a room or a sky dome does.
};

Enclosure measure_enclosure(std::span<const std::uint32_t> indices, std::span<const Vertex> vertices, glm::vec3 center);

}  // namespace tessera
