#include "pipelines/splat/resolve.frag.hpp"
#include "pipelines/splat/resolve.vert.hpp"
#include "pipelines/splat/resolve_noting.frag.hpp"
#include "pipelines/splat/stages.hpp"
#include "shading/daylight.hpp"

namespace tessera::splat {
namespace {

/// Red for the eye; green, blue, yellow and cyan for the levels, darker while they fade out.
glm::vec3 source_color(const Probe& probe, const FrameInputs& inputs) {
    const std::array<glm::vec3, glsl::most_levels> levels{{{0, 1, 0}, {0, 0.4, 1}, {1, 1, 0}, {0, 1, 1}}};
    std::size_t level = 0;
    while (handover(inputs, level) < probe.shell.inner) ++level;
    return probe.stable ? levels[level] * (probe.successor ? 0.5f : 1.0f) : glm::vec3(1, 0, 0);
}

}  // namespace

InternalPicture Resolve::operator()(const FrameContext& context, const ProbeChoice& choice,
                                    const CapturedFaces& captured, const FaceEdges& edges, const LitFaces& lit,
                                    const Lights& lights, const ScreenTexels& screen) {
    const FrameInputs& inputs = context.inputs;
    InternalPicture picture{InternalPicture::fit(context, picture_)};
    if (inspects_a_probe(inputs.settings)) {
        inspect(context, captured, edges, lit, picture_);
        return picture;
    }

    constexpr std::size_t eye = 0;  // In every choice.
    glsl::ResolveParams params{
        .eye_ray_from_pixel = glm::transpose(choice.probes[eye].placement.axes) * inputs.ray_from_pixel(),
        .eye_layers = captured.layers_of(eye),
        .size = static_cast<float>(inputs.settings.probe.size),
        .eye_bias = eye_bias(inputs),
        .haze = haze_params(inputs),
        .gamma = inputs.settings.output.gamma,
        .sky_alpha = inputs.settings.output.transparent ? 0.0f : 1.0f};
    std::array<glm::vec4, glsl::most_layers> layers{};
    std::array<glm::vec3, glsl::most_layers> sources{};
    for (const Face& face : captured.faces) {
        layers[face.layer] = {face.locate(inputs.camera.position), face.near_clip};
        sources[face.layer] = source_color(face.probe, inputs);
    }
    const std::uint32_t variant =
        (inputs.settings.fill.stable ? 0 : glsl::resolve_eye_covers) |
        (inputs.settings.debug.view == Settings::Debug::Buffer::source ? glsl::resolve_sources : 0);
    const bool dithers = inputs.settings.palette.dither > 0 && !inputs.settings.palette.colors.empty();
    if (dithers) {
        context.frame.device().ensure(shown_texels_, {inputs.size, gpu::Format::r32ui});
        picture.pattern.texels = shown_texels_;
    }
    context.frame.run(gpu::DrawPass{
        .color = {picture_},
        .draws = {{.program = {shaders::resolve_vert, dithers ? shaders::resolve_noting_frag : shaders::resolve_frag,
                               variant},
                   .bindings = {context.frame.uniforms(params).used_by(gpu::Binding::Users::vertex),
                                gpu::sampled(screen.addresses), gpu::sampled(screen.depth), gpu::sampled(lit.texels),
                                gpu::table(context.frame.stream(std::as_bytes(std::span(layers)))),
                                context.frame.uniforms(sources)}}},
        .ids = {picture.pattern.texels}});
    if (screen.hidden && inputs.settings.debug.view == Settings::Debug::Buffer::off)
        shade_hidden(context, choice, captured, lights, screen, picture_);
    return picture;
}

}  // namespace tessera::splat
