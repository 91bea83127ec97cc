#include "tessera/mesh.hpp"

namespace tessera {

Mesh box_mesh(glm::vec3 size, MaterialId material) {
    Primitive box{.material = material};
    const glm::mat3 axes(1);
    for (int axis = 0; axis < 3; ++axis) {
        for (const float sign : {1.0f, -1.0f}) {
            const glm::vec3 normal = sign * axes[axis];
            const glm::vec3 up = axis == 1 ? -sign * axes[2] : axes[1];
            const glm::vec3 right = glm::cross(up, normal);
            const auto first = static_cast<std::uint32_t>(box.vertices.size());
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) box.indices.push_back(first + corner);
            for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0)}) {
                const glm::vec3 corner = 0.5f * normal + (uv.x - 0.5f) * right + (0.5f - uv.y) * up;
                box.vertices.push_back({.position = corner * size, .normal = normal, .uv = uv, .emission_uv = uv});
            }
        }
    }
    return {{std::move(box)}};
}

}  // namespace tessera
