#include "snapshot/subject.hpp"

#include <algorithm>

#include "geometry/math.hpp"
#include "snapshot/extent.hpp"
#include "tessera/iso.hpp"
#include "voxels/shapes.hpp"

namespace tessera {
namespace {

/// A small piece of the scene's surface, in world space.
struct Patch {
    Bounds bounds;
    double level_area = 0;  // That slopes by less than `steepest_ground`.
    double steep_area = 0;
    bool moves = false;

    [[nodiscard]] double area() const { return level_area + steep_area; }
    [[nodiscard]] bool is_steep() const { return steep_area > 0.1 * area(); }
};

using Patches = std::vector<Patch>;

constexpr float steepest_ground = 0.6f;  // Rise over run.

/// Judges many triangles by a few of them.
Patch patch_of(const DrawItem& item, std::span<const std::uint32_t> indices, const Bounds& bounds) {
    constexpr std::size_t most_samples = 12;
    const std::size_t count = indices.size() / 3;
    const std::size_t samples = std::min(count, most_samples);
    Patch patch{.bounds = bounds, .moves = item.mover};
    for (std::size_t sample = 0; sample < samples; ++sample) {
        glm::dmat3 corners;
        for (int corner = 0; corner < 3; ++corner) {
            const Vertex& vertex = item.geometry->vertices[indices[3 * (sample * count / samples) + corner]];
            patch.bounds.include(corners[corner] = glm::vec3(item.world_from_mesh * glm::vec4(vertex.position, 1)));
        }
        const glm::dvec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const bool level = std::hypot(across.x, across.z) < steepest_ground * std::abs(across.y);
        (level ? patch.level_area : patch.steep_area) +=
            glm::length(across) / 2 * static_cast<double>(count) / static_cast<double>(samples);
    }
    return patch;
}

/// As one patch if it is `small`, otherwise cluster by cluster, and those that are still too large by their triangles.
void add_patches(const DrawItem& item, float small, Patches& patches) {
    if (item.bounds.radius() < small) return patches.push_back(patch_of(item, item.mesh->indices, item.bounds));
    for (std::size_t cluster = 0; cluster < item.geometry->clusters.size(); ++cluster) {
        const auto indices = item.mesh->cluster(cluster);
        if (const Bounds bounds = transformed(item.geometry->clusters[cluster], item.world_from_mesh);
            bounds.radius() < small) {
            patches.push_back(patch_of(item, indices, bounds));
            continue;
        }
        for (std::size_t first = 0; first < indices.size(); first += 3)
            patches.push_back(patch_of(item, indices.subspan(first, 3), {}));
    }
}

Patch box_patch(const Bounds& bounds, bool moves) {
    const glm::dvec3 size = bounds.max - bounds.min;
    const bool flat = size.y < steepest_ground / 2 * std::min(size.x, size.z);
    return {bounds, 2 * size.x * size.z, flat ? 0 : 2 * size.y * (size.x + size.z), moves};
}

Patches list_patches(const Snapshot& scene, float small) {
    Patches patches;
    for (const DrawItem* item : scene.items.in_order()) {
        if (!item->is_backdrop()) add_patches(*item, small, patches);
    }
    for (const auto& entry : scene.placed.nodes) {
        const PlacedNode& node = entry.second;
        const auto add_box = [&](const Bounds& voxels, int joint) {
            const Bounds box{world_from_voxel(voxels.min), world_from_voxel(voxels.max)};
            patches.push_back(box_patch(transformed(box, node.matrix(joint)), node.mover));
        };
        if (node.shape && node.shape->visible) add_box({-half_extent(*node.shape), half_extent(*node.shape)}, -1);
        if (!node.model) continue;
        for (const auto& [key, chunk] : node.model->chunks()) add_box(chunk.bounds, key.joint);
    }
    for (const auto& [index, sprite] : scene.placed.sprites)
        patches.push_back(box_patch({sprite.position - sprite.reach, sprite.position + sprite.reach}, sprite.mover));
    return patches;
}

Bounds bounds_of(std::span<const Patch> patches) {
    Bounds bounds;
    for (const Patch& patch : patches) bounds.include(patch.bounds);
    return bounds;
}

bool is_within(const Bounds& item, float share, const Bounds& whole) {
    return item.radius() > 0 && item.radius() < share * whole.radius();
}

/// The value below which that share of the weight lies. There must be at least one.
float weighted_quantile(std::vector<std::pair<float, double>> values, double share) {
    std::ranges::sort(values);
    double left = 0;
    for (const auto& [value, weight] : values) left += share * weight;
    for (const auto& [value, weight] : values) {
        if ((left -= weight) <= 0) return value;
    }
    return values.back().first;
}

/// Grows from where most of the surface is, across every gap that is small beside what it has so far.
Bounds without_strays(Patches patches) {
    constexpr double stray_share = 0.15;  // Of the area, at either end of each axis.
    constexpr float widest_gap = 0.7f;    // Radii.
    Bounds core;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<std::pair<float, double>> places;
        for (const Patch& patch : patches) places.emplace_back(patch.bounds.center()[axis], patch.area());
        core.min[axis] = weighted_quantile(places, stray_share);
        core.max[axis] = weighted_quantile(std::move(places), 1 - stray_share);
    }
    Bounds moving;
    for (bool grew = true; grew;) {
        const Bounds before = core;
        grew = 0 < std::erase_if(patches, [&](const Patch& patch) {
                   const glm::vec3 gap =
                       glm::max(glm::max(patch.bounds.min - before.max, before.min - patch.bounds.max), 0.0f);
                   const bool near = glm::length(gap) <= widest_gap * before.radius();
                   if (near || patch.moves) (near ? core : moving).include(patch.bounds);
                   return near;
               });
    }
    core.include(moving);  // What moves is meant to be watched.
    return core;
}

/// What stands on the ground, if the scene has one that is much wider: a thin layer of level faces under most of it.
std::optional<Bounds> on_the_ground(const Patches& patches, const Bounds& whole) {
    constexpr double least_cover = 0.3;  // Of the scene's footprint.
    constexpr float thickest = 0.1f;     // Of its width.
    const glm::vec3 size = whole.max - whole.min;
    const float width = std::max(size.x, size.z);
    std::vector<std::pair<float, double>> heights;
    double level_area = 0;
    for (const Patch& patch : patches) {
        heights.emplace_back(patch.bounds.max.y, patch.level_area);
        level_area += patch.level_area;
    }
    const float ground = weighted_quantile(std::move(heights), 0.75) + 1e-6f * width;  // A slab's top, not its bottom.
    if (level_area < least_cover * size.x * size.z || ground - whole.min.y > thickest * width) return std::nullopt;

    Patches standing;
    std::ranges::copy_if(patches, std::back_inserter(standing),
                         [&](const Patch& patch) { return patch.is_steep() && patch.bounds.max.y > ground; });
    if (standing.empty()) return std::nullopt;
    const Bounds walls = without_strays(std::move(standing));
    // Roofs and table tops are level too.
    Bounds subject = walls;
    for (const Patch& patch : patches) {
        if (patch.bounds.max.y > ground && distance_to(walls, patch.bounds.center()) < walls.radius() / 4 &&
            patch.bounds.radius() < 2 * walls.radius())
            subject.include(patch.bounds);
    }
    // A ground with some thickness may be the model's own base, such as a tile, so it has to be wider still.
    const bool is_sheet = ground - whole.min.y < 0.01f * width;
    return is_within(subject, is_sheet ? 0.55f : 0.33f, whole) ? std::optional(subject) : std::nullopt;
}

}  // namespace

std::optional<Bounds> find_subject(const Snapshot& scene) {
    // As shares of the whole's radius.
    constexpr float small_patch = 1.0f / 64;

    constexpr float largest_without_strays = 0.8f;

    const Bounds everything = exact_bounds(scene);
    const Patches patches = list_patches(scene, small_patch * everything.radius());
    if (patches.empty()) return std::nullopt;
    if (const auto standing = on_the_ground(patches, bounds_of(patches))) return standing;
    const Bounds core = without_strays(patches);
    return is_within(core, largest_without_strays, everything) ? std::optional(core) : std::nullopt;
}

}  // namespace tessera
