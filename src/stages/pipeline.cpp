#include "stages/pipeline.hpp"

namespace tessera {

glm::dmat4 Pipeline::output_from_world(const Shot& shot) const {
    const glm::dvec2 half =
        glm::dvec2(glm::vec2(shot.size) * enlargement(shot.output_size, shot.settings).factor) / 2.0;
    const glm::dmat4 output_from_clip({half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, -1, 0}, {half, 1, 1});
    return glm::translate(output_from_clip * glm::dmat4(shot.viewpoint().clip_from_relative),
                          -glm::dvec3(shot.camera.position));
}

std::optional<Pick> Pipeline::pick(gpu::Device& /*device*/, glm::ivec2 /*pixel*/) {
    fail("only trixel mode can pick; Scene::cast_ray finds meshes");
}

}  // namespace tessera
