#include "shading/daylight.hpp"
#include "splat/resolve.frag.hpp"
#include "splat/resolve.vert.hpp"
#include "splat/resolve_noting.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {
namespace {

/// Red for the eye; green, blue, yellow and cyan for the levels, darker while they fade out.
glm::vec3 source_color(const Probe& probe, const Shot& shot) {
    const std::array<glm::vec3, glsl::most_levels> levels{{{0, 1, 0}, {0, 0.4, 1}, {1, 1, 0}, {0, 1, 1}}};
    std::size_t level = 0;
    while (handover(shot, level) < probe.shell.inner) ++level;
    return probe.stable ? levels[level] * (probe.successor ? 0.5f : 1.0f) : glm::vec3(1, 0, 0);
}

}  // namespace

void resolve(StageContext& context, const ProbeSet& probes, const Splatter& splats, const gpu::ImageRef& picture,
             gpu::ImageRef& shown_texels) {
    const Shot& shot = context.shot;
    glsl::ResolveParams params{.eye_bias = eye_bias(shot),
                               .haze = haze_params(shot),
                               .gamma = shot.settings.output.gamma,
                               .sky_alpha = shot.settings.output.transparent ? 0.0f : 1.0f};
    std::array<glm::vec4, glsl::most_layers> layers{};
    std::array<glm::vec3, glsl::most_probes> sources{};
    for (const Face& face : probes.faces()) {
        layers[face.params.layer] = {face.locate(shot.camera.position), face.params.near_clip};
        sources[face.params.layer / glsl::face_count] = source_color(face.probe, shot);
        if (face.probe.stable) continue;
        params.eye_ray_from_pixel = glm::transpose(face.probe.placement.axes) * shot.ray_from_pixel();
        params.eye = face.params;
        params.eye.layer -= face.params.layer % glsl::face_count;
    }
    const std::uint32_t variant =
        (shot.settings.fill.stable ? 0 : glsl::resolve_eye_covers) |
        (shot.settings.debug.view == Settings::Debug::Buffer::source ? glsl::resolve_sources : 0);
    const bool dithers = shot.settings.palette.dither > 0 && !shot.settings.palette.colors.empty();
    if (dithers) {
        context.frame.device().ensure(shown_texels, {shot.size, gpu::Format::r32ui});
        context.pattern.texels = shown_texels;
    }
    context.frame.run(gpu::DrawPass{
        .color = {picture},
        .draws = {{.program = {shaders::resolve_vert, dithers ? shaders::resolve_noting_frag : shaders::resolve_frag,
                               variant},
                   .bindings = {context.frame.uniforms(params).used_by(gpu::Binding::Users::vertex),
                                gpu::sampled(splats.addresses), gpu::sampled(splats.depth), gpu::sampled(probes.lit),
                                gpu::texels(context.frame.stream(std::as_bytes(std::span(layers)))),
                                context.frame.uniforms(sources)}}},
        .ids = {context.pattern.texels}});
}

}  // namespace tessera
