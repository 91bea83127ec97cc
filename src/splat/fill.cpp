#include "splat/fill.hpp"

#include "shading/params.hpp"
#include "splat/fill.frag.hpp"
#include "splat/fill_shade.comp.hpp"

namespace tessera {
namespace {

glsl::ProbeParams probe_params(const Shot& shot, const ProbeChoice& choice, const ProbeSet& probes, std::size_t index) {
    const Probe& probe = choice.probes[index];
    const glsl::FaceParams& face = probes.first_faces()[index];
    return {probe.placement.axes, probe.placement.origin - shot.camera.position, probe.shell.inner, face.near_clip,
            face.layer};
}

}  // namespace

void Fill::draw(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats) {
    const Shot& shot = context.shot;
    const Settings& settings = shot.settings;
    glsl::FillParams params{.size = static_cast<float>(settings.probe.size),
                            .progress = choice.progress,
                            .far_clip = settings.probe.far_clip * shot.metre,
                            .dither_by_texel = settings.fade.by_texel ? 1U : 0U};
    for (std::size_t level = 0; level < choice.current.size(); ++level) {
        params.current[level] = probe_params(shot, choice, probes, choice.current[level]);
        params.previous[level] = probe_params(shot, choice, probes, choice.previous[level]);
    }
    const MeshPass meshes{.viewpoint = shot.viewpoint(),
                          .frustum = Frustum(shot.viewpoint()),
                          .fragment = shaders::fill_frag,
                          .bindings = {context.frame.uniforms(params), gpu::sampled(probes.nearness)},
                          .variant = static_cast<std::uint32_t>(choice.current.size()),
                          .detail = probe_detail(settings, choice.probes[choice.current[0]])};
    context.frame.device().ensure(surfaces_, {shot.size, gpu::Format::rgba32ui});
    occlusion_.draw(context.frame, context.assets, shot, meshes,
                    {.color = {splats.addresses}, .depth = {splats.depth}, .ids = {surfaces_}});
}

void Fill::shade(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats,
                 std::span<const Lighting> lightings, const gpu::ImageRef& shadow_maps,
                 const gpu::ImageRef& picture) const {
    const Shot& shot = context.shot;
    glsl::FillShadeParams params{.clip_from_relative = shot.viewpoint().clip_from_relative,
                                 .ray_from_pixel = shot.ray_from_pixel() * shot.near_clip(),
                                 .pixels = shot.size,
                                 .size = static_cast<float>(shot.settings.probe.size),
                                 .air = air_params(shot),
                                 .outline = outline_params(shot.settings),
                                 .posterize = posterize_params(shot.settings),
                                 .gamma = shot.settings.output.gamma};
    for (std::size_t index = 0; index < choice.probes.size(); ++index) {
        const Probe& probe = choice.probes[index];
        const int slot = probes.first_faces()[index].layer / glsl::face_count;
        params.probes[slot] = probe_params(shot, choice, probes, index);
        params.lights[slot] = lightings[probe.lighting].relative_to(probe.placement.origin);
    }
    const glm::ivec2 group(glsl::fill_columns, glsl::fill_rows);
    context.frame.run(gpu::ComputePass{
        shaders::fill_shade_comp,
        {context.frame.uniforms(params), gpu::sampled(splats.addresses), gpu::sampled(splats.depth),
         gpu::sampled(surfaces_), gpu::sampled(probes.gbuffer), gpu::sampled(shadow_maps), gpu::written(picture)},
        {(shot.size + group - 1) / group, 1},
        static_cast<std::uint32_t>(shot.settings.shadow.filter)});
}

}  // namespace tessera
