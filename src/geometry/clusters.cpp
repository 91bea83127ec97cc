#include "geometry/clusters.hpp"

#include <algorithm>

namespace tessera {
namespace {

struct Triangle {
    glm::vec4
        place;  // The centre of its box, and the box's size: one long triangle would spoil a cluster of small ones.
    std::uint32_t first;
};

/// Halves the triangles across their widest spread, at a whole number of clusters.
void split(std::span<Triangle> triangles) {
    constexpr std::size_t per_cluster = cluster_indices / 3;
    if (triangles.size() <= per_cluster) {
        std::ranges::sort(triangles, {}, &Triangle::first);  // The author's order shares the most vertices.
        return;
    }
    glm::vec4 least = triangles[0].place;
    glm::vec4 greatest = least;
    for (const Triangle& triangle : triangles) {
        least = glm::min(least, triangle.place);
        greatest = glm::max(greatest, triangle.place);
    }
    const glm::vec4 spread = greatest - least;
    int axis = 0;
    for (int other = 1; other < 4; ++other) axis = spread[other] > spread[axis] ? other : axis;

    const std::size_t half = (triangles.size() / per_cluster + 1) / 2 * per_cluster;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Triangle& triangle) { return triangle.place[axis]; });
    split(triangles.first(half));
    split(triangles.subspan(half));
}

}  // namespace

void order_into_clusters(std::vector<std::uint32_t>& indices, std::span<const Vertex> vertices) {
    std::vector<Triangle> triangles;
    for (std::uint32_t first = 0; first < indices.size(); first += 3) {
        Bounds box;
        for (const std::uint32_t index : std::span(indices).subspan(first, 3)) box.include(vertices[index].position);
        triangles.push_back({{box.center(), 2 * box.radius()}, first});
    }
    split(triangles);
    const std::vector<std::uint32_t> old = indices;
    for (auto next = indices.begin(); const Triangle& triangle : triangles)
        next = std::copy_n(&old[triangle.first], 3, next);
}

std::vector<Bounds> cluster_bounds(std::span<const std::uint32_t> indices, std::span<const Vertex> vertices) {
    std::vector<Bounds> clusters((indices.size() + cluster_indices - 1) / cluster_indices);
    for (std::size_t at = 0; at < indices.size(); ++at)
        clusters[at / cluster_indices].include(vertices[indices[at]].position);
    return clusters;
}

}  // namespace tessera
