#include "splat/fill.hpp"

#include "shading/daylight.hpp"
#include "shading/relief.hpp"
#include "splat/fill.frag.hpp"
#include "splat/fill_shade.comp.hpp"
#include "splat/glass.frag.hpp"

namespace tessera {
namespace {

glsl::ProbeParams probe_params(const Shot& shot, const ProbeChoice& choice, const ProbeSet& probes, std::size_t index) {
    const Probe& probe = choice.probes[index];
    const glsl::FaceParams& face = probes.first_faces()[index];
    return {probe.placement.axes, probe.placement.origin - shot.camera.position, probe.shell.inner, face.near_clip,
            face.layer};
}

glsl::FillParams fill_params(const Shot& shot, const ProbeChoice& choice, const ProbeSet& probes) {
    const Settings& settings = shot.settings;
    glsl::FillParams params{.size = static_cast<float>(settings.probe.size),
                            .progress = choice.progress,
                            .far_clip = settings.probe.far_clip * shot.metre,
                            .dither_by_texel = settings.fade.by_texel ? 1U : 0U};
    for (std::size_t level = 0; level < choice.current.size(); ++level) {
        params.current[level] = probe_params(shot, choice, probes, choice.current[level]);
        params.previous[level] = probe_params(shot, choice, probes, choice.previous[level]);
    }
    return params;
}

glsl::HiddenParams hidden_params(const Shot& shot, const ProbeChoice& choice, const ProbeSet& probes,
                                 const Lights& lights) {
    glsl::HiddenParams params{.clip_from_relative = shot.viewpoint().clip_from_relative,
                              .ray_from_pixel = shot.ray_from_pixel() * shot.near_clip(),
                              .pixels = shot.size,
                              .size = static_cast<float>(shot.settings.probe.size),
                              .haze = haze_params(shot),
                              .outline = outline_params(shot.settings)};
    for (std::size_t index = 0; index < choice.probes.size(); ++index) {
        const Probe& probe = choice.probes[index];
        const int slot = probes.first_faces()[index].layer / glsl::face_count;
        params.probes[slot] = probe_params(shot, choice, probes, index);
        params.shadows[slot] = lights.sunlight(probe.lighting).relative_to(probe.placement.origin);
    }
    return params;
}

std::uint32_t nest_variant(const ProbeChoice& choice) {
    const bool turned =
        std::ranges::any_of(choice.probes, [](const Probe& probe) { return probe.placement.axes != glm::mat3(1); });
    return static_cast<std::uint32_t>(choice.current.size()) | (turned ? glsl::nest_turned : 0);
}

Shading screen_shading(const Shot& shot, const ProbeChoice& choice, const Lights& lights) {
    return lights.shading(shot, choice.probes[choice.current[0]].lighting, shot.viewpoint(), shot.size);
}

}  // namespace

void Fill::draw(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats) {
    const Shot& shot = context.shot;
    const Settings& settings = shot.settings;
    const MeshPass meshes{
        .viewpoint = shot.viewpoint(),
        .frustum = Frustum(shot.viewpoint()),
        .fragment = shaders::fill_frag,
        .bindings = {context.frame.uniforms(fill_params(shot, choice, probes)), gpu::sampled(probes.nearness)},
        .variant = nest_variant(choice),
        .detail = probe_detail(settings, choice.probes[choice.current[0]])};
    context.frame.device().ensure(surfaces_, {shot.size, gpu::Format::rgba32ui});
    occlusion_.draw(context.frame, context.assets, shot, meshes,
                    {.color = {splats.addresses}, .depth = {splats.depth}, .ids = {surfaces_}});
}

void Fill::shade(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats,
                 const Lights& lights) const {
    const Shot& shot = context.shot;
    const Shading shading = screen_shading(shot, choice, lights);
    // A software driver gives each thread a run of groups. Interleaving the rows gives each a like share of the work.
    constexpr int interleaved = 4;
    const glm::ivec2 group(glsl::fill_columns, glsl::fill_rows * interleaved);
    context.frame.run(gpu::ComputePass{
        shaders::fill_shade_comp,
        lights.bind(context.frame, shot, shading,
                    {context.frame.uniforms(hidden_params(shot, choice, probes, lights)),
                     gpu::sampled(splats.addresses), gpu::sampled(splats.depth), gpu::sampled(surfaces_),
                     gpu::sampled(probes.gbuffer), gpu::written(context.images.at(picture_image))}),
        {(shot.size + group - 1) / group, interleaved},
        shading.variant});
}

void Fill::blend_glass(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats,
                       const Lights& lights) const {
    const Shot& shot = context.shot;
    gpu::Frame& frame = context.frame;
    const Shading shading = screen_shading(shot, choice, lights);
    // Glass that lies on a surface must pass the depth test, and so is brought farther forward than any quad.
    const glm::vec2 lead = depth_lead(shot, choice.probes[choice.current[0]]);
    Viewpoint viewpoint = shot.viewpoint();
    for (int column = 0; column < 4; ++column) {
        glm::vec4& clip = viewpoint.clip_from_relative[column];
        clip.z = 1.02f * lead.x * clip.z + 2 * lead.y * clip.w;
    }
    MeshPass meshes{.viewpoint = viewpoint,
                    .frustum = Frustum(viewpoint),
                    .fragment = shaders::glass_frag,
                    .bindings = lights.bind(
                        frame, shot, shading,
                        {frame.uniforms(hidden_params(shot, choice, probes, lights)), gpu::sampled(splats.addresses),
                         gpu::sampled(surfaces_ ? surfaces_ : splats.addresses), gpu::sampled(probes.nearness)}),
                    .variant = shading.variant | nest_variant(choice) << glsl::shade_variant_bits,
                    .detail = probe_detail(shot.settings, choice.probes[choice.current[0]])};
    meshes.bindings.insert(meshes.bindings.begin(), frame.uniforms(fill_params(shot, choice, probes)));
    context.blend_glass(std::move(meshes), splats.depth);
}

}  // namespace tessera
