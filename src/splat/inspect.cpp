#include "splat/inspect.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {

void inspect(StageContext& context, const ProbeSet& probes, const gpu::ImageRef& picture) {
    constexpr float mid_grey_metres = 8;
    const Settings& settings = context.shot.settings;
    for (const Face& face : probes.faces()) {
        if (face.probe.inspected != face.params.layer % glsl::face_count) continue;
        const glsl::InspectParams params{face.params, context.shot.size, settings.output.gamma,
                                         settings.probe.near_clip / mid_grey_metres};
        context.frame.run(gpu::DrawPass{
            .color = {picture},
            .draws = {
                {.program = {.fragment = shaders::inspect_frag,
                             .variant = static_cast<std::uint32_t>(settings.debug.view)},
                 .bindings = {context.frame.uniforms(params), gpu::sampled(probes.gbuffer),
                              gpu::sampled(probes.nearness), gpu::sampled(probes.facets), gpu::sampled(probes.lit)}}}});
    }
}

}  // namespace tessera
