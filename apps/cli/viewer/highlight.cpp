#include "viewer/highlight.hpp"

#include "report.hpp"

namespace cli {

using namespace tessera;

std::string highlight(View& view, const Scene& scene, glm::vec2 pointer) {
    const std::optional<Pick> pick = value_of(view.pick(glm::floor(pointer)));
    if (!pick) return "";

    const glm::vec3 normal(pick->face);
    const glm::vec3 point(pick->point);
    const glm::vec3 side = glm::abs(glm::vec3(normal.z, normal.x, normal.y));
    const glm::vec3 other_side = glm::abs(glm::vec3(normal.y, normal.z, normal.x));
    const glm::vec3 corner = glm::mix(glm::floor(point), point, glm::abs(normal));
    for (const bool filled : {true, false}) {
        view.overlay().rectangle(
            world_from_voxel(corner), world_from_voxel(side), world_from_voxel(other_side),
            {.color = filled ? Pixel{255, 255, 255, 110} : Pixel{255, 236, 80, 255}, .filled = filled});
    }
    const glm::ivec3 cell = glm::floor(point - normal / 64.0f);
    return fmt::format("{} {} at {}, {}, {}", value_of(scene.node(pick->node)).name,
                       pick->voxel ? fmt::format("voxel {}", *pick->voxel) : "shape", cell.x, cell.y, cell.z);
}

}  // namespace cli
