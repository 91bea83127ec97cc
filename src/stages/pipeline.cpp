#include "stages/pipeline.hpp"

#include "shading/capture.frag.hpp"

namespace tessera {

void Pipeline::aim(FrameInputs& inputs, const AnyCamera& camera) const {
    if (!std::holds_alternative<Camera>(camera)) fail("trixel mode takes an IsoCamera, and the other modes a Camera");
    Camera& checked = inputs.camera = std::get<Camera>(camera);
    if (!is_finite(checked)) fail("the camera holds a number that is not finite");
    if (checked.fov_y <= 0 || checked.fov_y >= glm::pi<float>())
        fail("the camera's field of view is {} radians; it must lie between 0 and pi", checked.fov_y);
    if (checked.height < 0) fail("the camera's height is negative");
    checked.rotation = glm::normalize(checked.rotation);
}

Placing Pipeline::placing(const FrameInputs& inputs) const {
    const glm::vec2 factor = enlargement(inputs.output_size, inputs.settings).factor;
    const glm::dvec2 half = glm::dvec2(glm::vec2(inputs.size) * factor) / 2.0;
    const glm::dmat4 output_from_clip({half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, -1, 0}, {half, 1, 1});
    return {.factor = factor,
            .output_from_world = glm::translate(output_from_clip * glm::dmat4(inputs.viewpoint().clip_from_relative),
                                                -glm::dvec3(inputs.camera.position))};
}

void capture_surfaces(const FrameContext& context, const Viewpoint& viewpoint, gpu::DrawPass pass) {
    const glm::ivec2 size = context.inputs.size;
    pass.draws = mesh_draws(context, {.viewpoint = viewpoint,
                                      .frustum = {viewpoint, pass.area.value_or(Rect{.max = size}), size},
                                      .fragment = shaders::capture_frag,
                                      .pixels = context.inputs.parallel ? size : glm::ivec2(0)});
    context.frame.run(pass);
}

StageDefinition surfaces_from_camera() {
    return define_stage("surfaces", [surfaces = PictureSurfaces()](const FrameContext& context) mutable {
        surfaces.viewpoint = context.inputs.viewpoint();
        capture_surfaces(context, surfaces.viewpoint, surfaces.start(context));
        return surfaces;
    });
}

}  // namespace tessera
