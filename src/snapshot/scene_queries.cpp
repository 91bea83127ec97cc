// The part of Scene that looks at what is visible, as posed.
#include "snapshot/scene_queries.hpp"

#include "snapshot/extent.hpp"
#include "snapshot/queries.hpp"
#include "snapshot/subject.hpp"

namespace tessera {
namespace {

SnapshotCache& cache_of(const Scene& scene) {
    std::shared_ptr<SnapshotCache>& cache = scene.data().queries.cache;
    if (!cache) cache = std::make_shared<SnapshotCache>();
    return *cache;
}

}  // namespace

QueriedScene::QueriedScene(const Scene& scene, const DrawContents& contents)
    : lock_(scene.data().queries.mutex), snapshot_(cache_of(scene).take(scene.data(), contents)) {}

Bounds Scene::bounds() const { return exact_bounds(*QueriedScene(*this)); }

std::optional<Bounds> Scene::subject() const { return find_subject(*QueriedScene(*this)); }

std::size_t Scene::triangle_count() const {
    const QueriedScene scene(*this);
    std::size_t count = 0;
    for (const DrawItem* item : scene->items.in_order()) count += item->mesh->indices.size() / 3;
    return count;
}

std::size_t Scene::voxel_count() const {
    const QueriedScene scene(*this);
    std::size_t count = 0;
    for (const auto& [stamp, node] : scene->placed.nodes) count += node.model ? node.model->summary().count : 0;
    return count;
}

std::optional<Hit> Scene::cast_ray(glm::vec3 origin, glm::vec3 direction) const {
    return first_hit(QueriedScene(*this)->items, origin, direction);
}

Result<std::vector<Voxel>> Scene::voxelized(float voxels_per_unit) const {
    return guarded([&] {
        if (!(voxels_per_unit > 0)) fail("there cannot be {} voxels to a unit", voxels_per_unit);
        const QueriedScene scene(*this, {DrawContents::Voxels::all});
        const std::vector<const DrawItem*> items = scene->items.in_order();
        return voxelize(std::vector<const PosedMesh*>(items.begin(), items.end()),
                        glm::scale(glm::mat4(1), glm::vec3(voxels_per_unit)), true);
    });
}

}  // namespace tessera
