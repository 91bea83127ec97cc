
#include "pipelines/splat/fill.frag.hpp"
#include "pipelines/splat/fill_shade.comp.hpp"
#include "pipelines/splat/glass.frag.hpp"
#include "pipelines/splat/stages.hpp"
#include "shading/daylight.hpp"
#include "shading/lines.hpp"

namespace tessera::splat {
namespace {

glsl::ProbeParams probe_params(const FrameInputs& inputs, const ProbeChoice& choice, const CapturedFaces& captured,
                               std::size_t index) {
    const Probe& probe = choice.probes[index];
    return {probe.placement.axes, probe.placement.origin - inputs.camera.position, probe.shell.inner,
            near_clip_of(inputs, probe), captured.layers_of(index)};
}

glsl::FillParams fill_params(const FrameInputs& inputs, const ProbeChoice& choice, const CapturedFaces& captured) {
    const Settings& settings = inputs.settings;
    glsl::FillParams params{.size = static_cast<float>(settings.probe.size),
                            .progress = choice.progress,
                            .far_clip = settings.probe.far_clip * inputs.metre,
                            .dither_by_texel = settings.fade.by_texel ? 1U : 0U};
    for (std::size_t level = 0; level < choice.current.size(); ++level) {
        params.current[level] = probe_params(inputs, choice, captured, choice.current[level]);
        params.previous[level] = probe_params(inputs, choice, captured, choice.previous[level]);
    }
    return params;
}

glsl::HiddenParams hidden_params(const FrameInputs& inputs, const ProbeChoice& choice, const CapturedFaces& captured,
                                 const Lights& lights) {
    glsl::HiddenParams params{.clip_from_relative = inputs.viewpoint().clip_from_relative,
                              .ray_from_pixel = inputs.ray_from_pixel() * inputs.near_clip(),
                              .pixels = inputs.size,
                              .size = static_cast<float>(inputs.settings.probe.size),
                              .haze = haze_params(inputs),
                              .outline = outline_params(inputs.settings)};
    for (std::size_t index = 0; index < choice.probes.size(); ++index) {
        const Probe& probe = choice.probes[index];

        params.probes[index] = probe_params(inputs, choice, captured, index);
        params.shadows[index] = lights.sunlight(probe.lighting).relative_to(probe.placement.origin);
    }
    for (const Face& face : captured.faces) params.layers[face.layer] = {static_cast<int>(face.probe_index), face.side};
    return params;
}

std::uint32_t nest_variant(const ProbeChoice& choice) {
    const bool turned =
        std::ranges::any_of(choice.probes, [](const Probe& probe) { return probe.placement.axes != glm::mat3(1); });
    return static_cast<std::uint32_t>(choice.current.size()) | (turned ? glsl::nest_turned : 0);
}

Shading screen_shading(const FrameInputs& inputs, const ProbeChoice& choice, const Lights& lights) {
    return lights.shading(inputs, choice.probes[choice.current[0]].lighting, inputs.viewpoint(), inputs.size);
}

}  // namespace

void Fill::operator()(const FrameContext& context, const ProbeChoice& choice, const CapturedFaces& captured,
                      ScreenTexels& screen) {
    const FrameInputs& inputs = context.inputs;
    const Settings& settings = inputs.settings;
    if (!settings.fill.stable || inspects_a_probe(settings)) return;
    const MeshPass meshes{.viewpoint = inputs.viewpoint(),
                          .frustum = Frustum(inputs.viewpoint()),
                          .fragment = shaders::fill_frag,
                          .bindings = {context.frame.uniforms(fill_params(inputs, choice, captured)),
                                       gpu::sampled(captured.gbuffer.nearness)},
                          .variant = nest_variant(choice),
                          .detail = probe_detail(settings, choice.probes[choice.current[0]])};
    context.device().ensure(hidden_, {inputs.size, gpu::Format::rgba32ui});
    culler_.draw(context, meshes,
                 {.color = {screen.addresses}, .depth = {screen.depth}, .ids = {screen.hidden = hidden_}});
}

void shade_hidden(const FrameContext& context, const ProbeChoice& choice, const CapturedFaces& captured,
                  const Lights& lights, const ScreenTexels& screen, const gpu::ImageRef& picture) {
    const FrameInputs& inputs = context.inputs;
    const Shading shading = screen_shading(inputs, choice, lights);
    // A software driver gives each thread a run of groups. Interleaving the rows gives each a like share of the work.
    constexpr int interleaved = 4;
    const glm::ivec2 group(glsl::fill_columns, glsl::fill_rows * interleaved);
    context.frame.run(gpu::ComputePass{
        shaders::fill_shade_comp,
        lights.bind(context, shading,
                    {context.frame.uniforms(hidden_params(inputs, choice, captured, lights)),
                     gpu::sampled(screen.addresses), gpu::sampled(screen.depth), gpu::sampled(screen.hidden),
                     gpu::sampled(captured.gbuffer.surfaces), gpu::written(picture)}),
        {(inputs.size + group - 1) / group, interleaved},
        shading.variant});
}

void blend_glass(const FrameContext& context, const ProbeChoice& choice, const CapturedFaces& captured,
                 const Lights& lights, const ScreenTexels& screen, InternalPicture& picture) {
    const FrameInputs& inputs = context.inputs;
    if (!inputs.has_glass() || inputs.settings.debug.view != Settings::Debug::Buffer::off) return;
    gpu::Frame& frame = context.frame;
    const Shading shading = screen_shading(inputs, choice, lights);
    // Glass that lies on a surface must pass the depth test, and so is brought farther forward than any quad.
    constexpr glm::vec2 beyond_quads(1.02f, 2);
    const glm::vec2 lead = beyond_quads * depth_lead(inputs, choice.probes[choice.current[0]]);
    Viewpoint viewpoint = inputs.viewpoint();
    for (int column = 0; column < 4; ++column) {
        glm::vec4& clip = viewpoint.clip_from_relative[column];
        clip.z = lead.x * clip.z + lead.y * clip.w;
    }
    MeshPass meshes{
        .viewpoint = viewpoint,
        .frustum = Frustum(viewpoint),
        .fragment = shaders::glass_frag,
        .bindings = lights.bind(
            context, shading,
            {frame.uniforms(hidden_params(inputs, choice, captured, lights)), gpu::sampled(screen.addresses),
             gpu::sampled(screen.hidden ? screen.hidden : screen.addresses), gpu::sampled(captured.gbuffer.nearness)}),
        .variant = shading.variant | nest_variant(choice) << glsl::shade_variant_bits,
        .detail = probe_detail(inputs.settings, choice.probes[choice.current[0]])};
    meshes.bindings.insert(meshes.bindings.begin(), frame.uniforms(fill_params(inputs, choice, captured)));
    picture.blend_glass(context, std::move(meshes), screen.depth);
}

}  // namespace tessera::splat
