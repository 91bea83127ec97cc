#include "pipelines/trixel/voxelized_meshes.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <unordered_map>

#include "tessera/iso.hpp"

namespace tessera {

std::vector<VoxelizedMesh> voxelize_meshes(const DrawItems& items, std::span<const VoxelizedMesh> earlier,
                                           bool with_glass) {
    std::map<std::uint64_t, std::vector<const DrawItem*>> nodes;  // Oldest first.
    for (const DrawItem* item : items.in_order()) {
        if (!item->material->of_voxels && !item->material->billboard) nodes[item->node.stamp].push_back(item);
    }
    std::unordered_map<std::uint64_t, std::shared_ptr<const VoxelModel>> kept;
    for (const VoxelizedMesh& mesh : earlier) kept[mesh.state.value()] = mesh.model;

    std::vector<VoxelizedMesh> meshes;
    for (const auto& [stamp, own] : nodes) {
        // A mover is sampled about its own pivot, so that sliding leaves its voxels as they are.
        const DrawItem& first = *own.front();
        const glm::vec3 pivot = first.mover ? first.pivot : glm::round(first.bounds.center());
        Fingerprint state = Fingerprint::of(with_glass);
        for (const DrawItem* item : own) state.add(item->state);
        std::shared_ptr<const VoxelModel>& model = kept[state.value()];
        if (!model) {
            const auto made = std::make_shared<VoxelModel>();
            made->add(voxelize(std::vector<const PosedMesh*>(own.begin(), own.end()),
                               glm::translate(glm::mat4(1), -pivot), with_glass));
            model = made;
        }
        meshes.push_back(
            {first.node, first.entity, first.node_outlines, voxel_from_world(glm::round(pivot)), state, model});
    }
    return meshes;
}

}  // namespace tessera
