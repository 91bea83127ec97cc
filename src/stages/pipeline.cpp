#include "stages/pipeline.hpp"

#include "shading/capture.frag.hpp"

namespace tessera {

glm::dmat4 Pipeline::output_from_world(const Shot& shot) const {
    const glm::dvec2 half =
        glm::dvec2(glm::vec2(shot.size) * enlargement(shot.output_size, shot.settings).factor) / 2.0;
    const glm::dmat4 output_from_clip({half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, -1, 0}, {half, 1, 1});
    return glm::translate(output_from_clip * glm::dmat4(shot.viewpoint().clip_from_relative),
                          -glm::dvec3(shot.camera.position));
}

Viewpoint Pipeline::draw_surfaces(StageContext& context, const gpu::DrawPass& pass) {
    return capture_surfaces(context.frame, context.assets, context.shot, pass);
}

Viewpoint Pipeline::capture_surfaces(gpu::Frame& frame, AssetCache& assets, const Shot& shot,
                                     gpu::DrawPass pass) const {
    const Viewpoint from = viewpoint(shot);
    pass.draws = mesh_draws(frame, assets, shot,
                            {.viewpoint = from,
                             .frustum = {from, pass.area.value_or(Rect{.max = shot.size}), shot.size},
                             .fragment = shaders::capture_frag,
                             .pixels = shot.settings.mode == Settings::Mode::ortho ? shot.size : glm::ivec2(0)});
    frame.run(pass);
    return from;
}

}  // namespace tessera
