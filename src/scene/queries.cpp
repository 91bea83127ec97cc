#include "scene/queries.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/component_wise.hpp>

namespace tessera {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;

    [[nodiscard]] bool enters(const Bounds& bounds, float before) const {
        // A tiny step in place of zero avoids 0 * infinity for a ray that runs along one of the box's sides.
        const glm::vec3 step = glm::mix(direction, glm::vec3(1e-30f), glm::equal(direction, glm::vec3(0)));
        const glm::vec3 low = (bounds.min - origin) / step;
        const glm::vec3 high = (bounds.max - origin) / step;
        return std::max(glm::compMax(glm::min(low, high)), 0.0f) <= std::min(glm::compMin(glm::max(low, high)), before);
    }

    /// After Moeller and Trumbore, 1997. GLM's version has a fixed epsilon that misses small triangles.
    [[nodiscard]] float distance_to(glm::vec3 a, glm::vec3 b, glm::vec3 c) const {
        const glm::vec3 across = glm::cross(direction, c - a);
        const glm::vec3 along = glm::cross(origin - a, b - a);
        const glm::vec3 uvt =
            glm::vec3(glm::dot(origin - a, across), glm::dot(direction, along), glm::dot(c - a, along)) /
            glm::dot(b - a, across);
        return uvt.x >= 0 && uvt.y >= 0 && uvt.x + uvt.y <= 1 && uvt.z >= 0 ? uvt.z : infinity;
    }
};

/// In normalised device coordinates: round a box's corners in front of the viewpoint, and where the edges to the others
/// pass it.
Bounds seen_bounds(const Bounds& bounds, const Viewpoint& viewpoint) {
    const glm::mat4& matrix = viewpoint.clip_from_relative;
    std::array<glm::vec4, 8> corners{matrix * glm::vec4(bounds.min - viewpoint.origin, 1)};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec4 edge = matrix[axis] * (bounds.max[axis] - bounds.min[axis]);
        for (int corner = 0; corner < 1 << axis; ++corner) corners[corner + (1 << axis)] = corners[corner] + edge;
    }
    Bounds seen;
    bool straddles = false;
    for (const glm::vec4& corner : corners) {
        if (corner.w > 0) seen.include(glm::vec3(corner) * (1 / corner.w));
        straddles |= corner.w <= 0;
    }
    for (int edge = 0; straddles && edge < 24; ++edge) {
        const glm::vec4 from = corners[edge / 3];
        const glm::vec4 to = corners[edge / 3 ^ 1 << edge % 3];
        if (from.w > 0 && to.w <= 0)
            seen.include(glm::vec3(glm::mix(from, to, from.w / (from.w - to.w))) / (from.w * 1e-6f));
    }
    return seen;
}

}  // namespace

std::optional<Hit> first_hit(std::span<const Part> parts, glm::vec3 origin, glm::vec3 direction, float limit,
                             bool skip_movers) {
    Hit nearest{.distance = limit};
    for (const Part& part : parts) {
        if ((skip_movers && part.mover) || part.finish->billboard ||
            !Ray{origin, direction}.enters(part.bounds, nearest.distance))
            continue;
        const glm::mat4 mesh_from_world = glm::inverse(part.world_from_mesh);
        const Ray ray{glm::vec3(mesh_from_world * glm::vec4(origin, 1)), glm::mat3(mesh_from_world) * direction};
        for (std::size_t cluster = 0; cluster < part.geometry->clusters.size(); ++cluster) {
            if (!ray.enters(part.geometry->clusters[cluster], nearest.distance)) continue;
            const auto indices = part.surface->cluster(cluster);
            const auto corner = [&](std::size_t index) { return part.geometry->vertices[indices[index]].position; };
            for (std::size_t first = 0; first < indices.size(); first += 3) {
                const float distance = ray.distance_to(corner(first), corner(first + 1), corner(first + 2));
                if (distance < nearest.distance) nearest = {part.node, distance};
            }
        }
    }
    return nearest.node ? std::optional(nearest) : std::nullopt;
}

float farthest_along(std::span<const Part> parts, glm::vec3 direction) {
    float farthest = -infinity;
    for (const Part& part : parts) {
        const glm::vec4 plane = glm::vec4(direction, 0) * part.world_from_mesh;
        for (std::size_t cluster = 0; cluster < part.geometry->clusters.size(); ++cluster) {
            if (reach(part.geometry->clusters[cluster], plane) <= farthest) continue;
            for (const auto index : part.surface->cluster(cluster)) {
                farthest = std::max(farthest, glm::dot(plane, glm::vec4(part.geometry->vertices[index].position, 1)));
            }
        }
    }
    return farthest;
}

float clearance(std::span<const Part> parts, const Frustum& frustum, glm::vec3 point) {
    float nearest = infinity;
    for (const Part& part : parts) {
        if (distance_to(part.bounds, point) >= nearest || !frustum.reaches(part.bounds)) continue;
        for (const Bounds& cluster : part.geometry->clusters) {
            const Bounds bounds = transformed(cluster, part.world_from_mesh);
            if (frustum.reaches(bounds)) nearest = std::min(nearest, distance_to(bounds, point));
        }
    }
    return nearest;
}

Contents contents(std::span<const Part> parts, const Frustum& frustum, const Shell& shell, bool casters) {
    Contents found;
    for (const Part& part : parts) {
        if ((casters && !part.finish->casts_shadows) || !shell.reaches(part.bounds) || !frustum.reaches(part.bounds))
            continue;
        if (part.mover) {
            found.movers.push_back({part.state, part.bounds});
        } else {
            found.still.add(part.state);
        }
    }
    return found;
}

std::vector<Footprint> footprints(std::span<const Mover> movers, const Viewpoint& viewpoint, glm::ivec2 size,
                                  int border) {
    const Frustum frustum(viewpoint);
    std::vector<Footprint> all;
    all.reserve(movers.size());
    for (const auto& [state, bounds] : movers) {
        if (!frustum.reaches(bounds)) continue;
        const Bounds seen = seen_bounds(bounds, viewpoint);
        if (seen.empty()) continue;
        const auto pixel = [&](glm::vec2 place) {
            return glm::ivec2((glm::clamp(place, -1.0f, 1.0f) + 1.0f) / 2.0f * glm::vec2(size));
        };
        all.push_back({state, Rect{pixel(seen.min), pixel(seen.max) + 1}.grown(border)});
    }
    return all;
}

}  // namespace tessera
