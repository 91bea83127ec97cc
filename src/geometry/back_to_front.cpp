#include "geometry/back_to_front.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace tessera {
namespace {

struct Triangle {
    std::array<glm::vec3, 3> corners;
    std::uint32_t first_index;
    double distance;  // From the centre.
    int side = 0;     // Of the plane that last parted it from others: -1 beyond, 0 in it, 1 on the eye's.
};

struct Plane {
    glm::vec4 equation;  // Positive on the eye's side.
    float thickness;

    /// The least and the greatest height of a triangle's corners.
    [[nodiscard]] glm::vec2 heights(const Triangle& triangle) const {
        const auto& [a, b, c] = triangle.corners;
        const glm::vec3 all = glm::vec3(equation) * glm::mat3(a, b, c) + equation.w;
        return {std::min({all.x, all.y, all.z}), std::max({all.x, all.y, all.z})};
    }
    [[nodiscard]] bool cuts(glm::vec2 heights) const { return heights.x < -thickness && heights.y > thickness; }
    [[nodiscard]] int side(glm::vec2 heights) const {
        if (std::max(-heights.x, heights.y) <= thickness) return 0;
        return heights.x + heights.y > 0 ? 1 : -1;
    }
};

std::optional<Plane> plane_of(const Triangle& triangle, glm::vec4 eye) {
    const auto& [a, b, c] = triangle.corners;
    const glm::vec3 across = glm::cross(b - a, c - a);
    if (!(glm::length(across) > 0)) return std::nullopt;
    const glm::vec3 normal = glm::normalize(across);
    const glm::vec4 equation(normal, -glm::dot(normal, a));
    constexpr float rounding = 1e-5f;
    return Plane{glm::dot(equation, eye) < 0 ? -equation : equation, rounding * (glm::length(a) + glm::distance(a, b))};
}

/// The best of a few triangles' planes, if one parts off a fair share and cuts few. That share bounds the tree's depth.
std::optional<Plane> choose_plane(std::span<const Triangle> triangles, glm::vec4 eye) {
    constexpr std::ptrdiff_t tries = 6;
    constexpr std::ptrdiff_t fair_share = 16;  // One in this many.
    constexpr std::ptrdiff_t cost_of_a_cut = 4;
    const std::ptrdiff_t count = std::ssize(triangles);
    std::optional<Plane> best;
    std::ptrdiff_t best_score = count / fair_share;
    for (std::ptrdiff_t attempt = 0, attempts = std::min(tries, count); attempt < attempts; ++attempt) {
        const std::optional<Plane> plane = plane_of(triangles[(2 * attempt + 1) * count / (2 * attempts)], eye);
        if (!plane) continue;
        std::array<std::ptrdiff_t, 3> sides{};
        std::ptrdiff_t cut = 0;
        for (const Triangle& triangle : triangles) {
            const glm::vec2 heights = plane->heights(triangle);
            ++sides[plane->side(heights) + 1];
            cut += plane->cuts(heights) ? 1 : 0;
        }
        const std::ptrdiff_t score = count - std::max(sides.front(), sides.back()) - cost_of_a_cut * cut;
        if (score <= best_score) continue;
        best = plane;
        best_score = score;
    }
    return best;
}

void order(std::span<Triangle> triangles, glm::vec4 eye) {
    if (triangles.size() < 2) return;
    const std::optional<Plane> plane = choose_plane(triangles, eye);
    if (!plane) {
        std::ranges::stable_sort(triangles, std::greater(), &Triangle::distance);
        return;
    }

    for (Triangle& triangle : triangles) triangle.side = plane->side(plane->heights(triangle));
    std::ranges::stable_sort(triangles, {}, &Triangle::side);  // Those in the plane keep their author's order.
    order({triangles.begin(), std::ranges::lower_bound(triangles, 0, {}, &Triangle::side)}, eye);
    order({std::ranges::upper_bound(triangles, 0, {}, &Triangle::side), triangles.end()}, eye);
}

}  // namespace

std::vector<std::uint32_t> back_to_front(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
                                         glm::vec4 eye, glm::vec3 center) {
    std::vector<Triangle> triangles;
    for (std::uint32_t first = 0; first < indices.size(); first += 3) {
        const std::array corners{positions[indices[first]], positions[indices[first + 1]],
                                 positions[indices[first + 2]]};
        triangles.push_back(
            {corners, first,
             glm::distance(glm::dvec3(corners[0] + corners[1] + corners[2]) / 3.0, glm::dvec3(center))});
    }
    order(triangles, eye);

    std::vector<std::uint32_t> ordered;
    for (const Triangle& triangle : triangles)
        std::ranges::copy(indices.subspan(triangle.first_index, 3), std::back_inserter(ordered));
    return ordered;
}

}  // namespace tessera
