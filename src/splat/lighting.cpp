#include "shading/params.hpp"
#include "splat/lighting.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {

void light_texels(StageContext& context, const ProbeSet& probes, std::span<const Lighting> lightings,
                  const gpu::ImageRef& shadow_maps) {
    const Settings& settings = context.shot.settings;
    std::vector<gpu::DrawPass> passes;
    for (const Face& face : probes.faces()) {
        const Lighting& lighting = lightings[face.probe.lighting];
        const glsl::LightingParams params{face.params,
                                          face.axes,
                                          lighting.relative_to(face.probe.placement.origin),
                                          air_params(context.shot),
                                          outline_params(settings),
                                          posterize_params(settings)};
        const auto variant =
            static_cast<std::uint32_t>(settings.shadow.filter) | (face.probe.stable ? glsl::lighting_outlines : 0);
        if (!face.layer->lit.update(Fingerprint::of(face.layer->captured, lighting.shadows, params, variant))) continue;
        passes.push_back({.color = {probes.lit, face.params.layer},
                          .area = face.area(1),  // A quad's overlap looks one texel further.
                          .draws = {{.program = {.fragment = shaders::lighting_frag, .variant = variant},
                                     .bindings = {context.frame.uniforms(params), gpu::sampled(probes.gbuffer),
                                                  gpu::sampled(probes.nearness), gpu::sampled(shadow_maps)}}}});
    }
    context.frame.run(passes);
}

}  // namespace tessera
