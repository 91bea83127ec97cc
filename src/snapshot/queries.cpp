#include "snapshot/queries.hpp"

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
    constexpr float almost_zero = 1e-6f;
    for (int corner = 0; straddles && corner < std::ssize(corners); ++corner) {
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec4 from = corners[corner];
            const glm::vec4 to = corners[corner ^ (1 << axis)];  // A corner's index has a bit for each axis.
            if (from.w > 0 && to.w <= 0)
                seen.include(glm::vec3(glm::mix(from, to, from.w / (from.w - to.w))) / (from.w * almost_zero));
        }
    }
    return seen;
}

Contents find_contents(const DrawItems& items, const Frustum& frustum, const Shell& shell, bool shadows) {
    const auto reaches = [&](const Bounds& bounds) { return shell.reaches(bounds) && frustum.reaches(bounds); };
    Contents found{items.generation};
    for (const auto& [node, edit] : *items.edits) {
        const Fingerprint state = shadows ? edit.shadow_state : edit.state;
        if (state != Fingerprint() && reaches(edit.bounds)) found.changing.push_back({state, edit.bounds});
    }
    found.edit_count = found.changing.size();
    for (const DrawItem* mover : items.movers) {
        if ((!shadows || mover->casts_shadow) && reaches(mover->bounds))
            found.changing.push_back({shadows ? mover->shadow_state : mover->state, mover->bounds});
    }
    found.empty =
        found.movers().empty() && items.stills->search(reaches, [](const DrawItem& /*item*/) { return false; });
    return found;
}

}  // namespace

std::optional<Hit> first_hit(const DrawItems& items, glm::vec3 origin, glm::vec3 direction, float limit,
                             DrawItems::Which which) {
    Hit nearest{.distance = limit};
    const auto on_the_way = [&](const Bounds& bounds) {
        return Ray{origin, direction}.enters(bounds, nearest.distance);
    };
    for (const DrawItem* candidate : items.in_order(on_the_way, which)) {
        const DrawItem& item = *candidate;
        if (item.material->billboard || !on_the_way(item.bounds)) continue;
        const glm::mat4 mesh_from_world = glm::inverse(item.world_from_mesh);
        const Ray ray{glm::vec3(mesh_from_world * glm::vec4(origin, 1)), glm::mat3(mesh_from_world) * direction};
        for (std::size_t cluster = 0; cluster < item.geometry->clusters.size(); ++cluster) {
            if (!ray.enters(item.geometry->clusters[cluster], nearest.distance)) continue;
            const auto indices = item.mesh->cluster(cluster);
            const auto corner = [&](std::size_t index) { return item.geometry->vertices[indices[index]].position; };
            for (std::size_t first = 0; first < indices.size(); first += 3) {
                const float distance = ray.distance_to(corner(first), corner(first + 1), corner(first + 2));
                if (distance < nearest.distance) nearest = {item.node, distance};
            }
        }
    }
    return nearest.node ? std::optional(nearest) : std::nullopt;
}

float farthest_mesh_point(const DrawItems& items, glm::vec3 direction) {
    float farthest = -infinity;
    for (const DrawItem* candidate : items.in_order()) {
        const DrawItem& item = *candidate;
        if (item.material->of_voxels || item.material->billboard) continue;
        const glm::vec4 plane = glm::vec4(direction, 0) * item.world_from_mesh;
        for (std::size_t cluster = 0; cluster < item.geometry->clusters.size(); ++cluster) {
            if (reach(item.geometry->clusters[cluster], plane) <= farthest) continue;
            for (const auto index : item.mesh->cluster(cluster)) {
                farthest = std::max(farthest, glm::dot(plane, glm::vec4(item.geometry->vertices[index].position, 1)));
            }
        }
    }
    return farthest;
}

float clearance(const DrawItems& items, const Frustum& frustum, glm::vec3 point) {
    float nearest = infinity;
    const auto is_nearer = [&](const Bounds& bounds) {
        return distance_to(bounds, point) < nearest && frustum.reaches(bounds);
    };
    items.for_each(is_nearer, [&](const DrawItem& item) {
        for (const Bounds& cluster : item.geometry->clusters) {
            const Bounds bounds = transformed(cluster, item.world_from_mesh);
            if (frustum.reaches(bounds)) nearest = std::min(nearest, distance_to(bounds, point));
        }
    });
    return nearest;
}

Contents contents(const DrawItems& items, const Frustum& frustum, const Shell& shell) {
    return find_contents(items, frustum, shell, false);
}

Contents casters(const DrawItems& items, const Frustum& frustum, const Shell& shell) {
    return find_contents(items, frustum, shell, true);
}

std::vector<Footprint> footprints(std::span<const ChangingBox> boxes, const Viewpoint& viewpoint, glm::ivec2 size,
                                  int border) {
    const Frustum frustum(viewpoint);
    std::vector<Footprint> all;
    all.reserve(boxes.size());
    for (const auto& [state, bounds] : boxes) {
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
