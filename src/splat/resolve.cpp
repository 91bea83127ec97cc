#include "shading/params.hpp"
#include "splat/resolve.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {

void resolve(StageContext& context, const ProbeSet& probes, const Splatter& splats, const gpu::ImageRef& picture) {
    const Shot& shot = context.shot;
    const glm::vec2 step = 2.0f * shot.slopes() / glm::vec2(shot.size);
    const glm::mat3 ray_from_pixel({step.x, 0, 0}, {0, step.y, 0}, {-shot.slopes(), 1});
    glsl::ResolveParams params{.eye_bias = eye_bias(shot),
                               .air = air_params(shot),
                               .gamma = shot.settings.output.gamma,
                               .sky_alpha = shot.settings.output.transparent ? 0.0f : 1.0f};
    for (const Face& face : probes.faces()) {
        params.cameras[face.params.layer] = face.locate(shot.camera);
        if (face.probe.stable) continue;
        params.eye_ray_from_pixel = glm::transpose(face.probe.placement.axes) * shot.camera_axes() * ray_from_pixel;
        params.eye = face.params;
        params.eye.layer -= face.params.layer % glsl::face_count;
    }
    context.frame.run(
        gpu::DrawPass{.color = {picture},
                      .draws = {{.program = {.fragment = shaders::resolve_frag},
                                 .bindings = {context.frame.uniforms(params), gpu::sampled(splats.addresses),
                                              gpu::sampled(splats.depth), gpu::sampled(probes.lit)}}}});
}

}  // namespace tessera
