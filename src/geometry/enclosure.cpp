#include "geometry/enclosure.hpp"

#include <algorithm>
#include <bit>

namespace tessera {
namespace {

/// The same for vertices that a seam of normals or texture coordinates has split.
std::uint64_t hash_of(glm::vec3 position) {
    std::uint64_t bits = 0;
    for (int axis = 0; axis < 3; ++axis) {
        bits = (bits + std::bit_cast<std::uint32_t>(position[axis] + 0.0f) + 1) * 0x9e3779b97f4a7c15;
        bits ^= bits >> 31;
    }
    return bits;
}

/// It changes sign with the edge's direction, so the edges of a closed mesh sum to zero.
std::uint64_t edge_hash(std::uint64_t from, std::uint64_t to) {
    return from * std::rotl(to, 32) - to * std::rotl(from, 32);
}

}  // namespace

Enclosure measure_enclosure(std::span<const std::uint32_t> indices, std::span<const Vertex> vertices,
                            glm::vec3 center) {
    std::uint64_t open_edges = 0;
    double area = 0;
    double volume = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) { return vertices[indices[first + index]].position; };
        const glm::dvec3 across = glm::cross(glm::dvec3(corner(1) - corner(0)), glm::dvec3(corner(2) - corner(0)));
        area += glm::length(across) / 2;
        volume += glm::dot(glm::dvec3(corner(0) - center), across) / 6;
        const std::uint64_t a = hash_of(corner(0)), b = hash_of(corner(1)), c = hash_of(corner(2));
        open_edges += edge_hash(a, b) + edge_hash(b, c) + edge_hash(c, a);
    }
    const double rounding = 1e-6 * area * std::sqrt(area);  // All that a flat sheet's volume comes to.
    return {static_cast<float>(area), open_edges == 0 && volume > rounding, volume < -rounding};
}

}  // namespace tessera
