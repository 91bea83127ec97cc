#include "shading/params.hpp"
#include "splat/lighting.frag.hpp"
#include "splat/lighting.vert.hpp"
#include "splat/stages.hpp"

namespace tessera {
namespace {

/// Narrows a draw over a whole face to its tiles that hold anything.
void keep_to_occupied_tiles(gpu::Frame& frame, const ProbeSet& probes, const Face& face, gpu::Draw& draw) {
    using Users = gpu::Binding::Users;
    const Rect tiles = tiles_of(face.layer->region);
    const glsl::LitTilesParams params{tiles.min, tiles.size().x, face.params.layer, face.stored_size()};
    draw.program.vertex = shaders::lighting_vert;
    draw.bindings.insert(draw.bindings.end(), {frame.uniforms(params).used_by(Users::vertex),
                                               gpu::sampled(probes.tiles).used_by(Users::vertex)});
    draw.runs = {{.count = static_cast<std::uint32_t>(6 * tiles.size().x * tiles.size().y)}};
}

}  // namespace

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

        std::vector<Footprint> movers = face.movers(edge_reach);
        if (!face.contents.empty())
            std::ranges::copy(footprints(lighting.moving_shadows, face.viewpoint, face.stored_size(), 1),
                              std::back_inserter(movers));
        // A face of sky alone owes nothing to the sun.
        const auto rest = face.contents.empty()
                              ? Fingerprint::of(face.layer->captured.whole.rest(), params.air, params.posterize)
                              : Fingerprint::of(face.layer->captured.whole.rest(), lighting.shadows, params, variant);
        // A quad's overlap looks one texel beyond what is needed.
        for (const Rect& area :
             face.layer->lit.update(rest, face.needed.grown(1).moved(glm::ivec2(glsl::gutter)), std::move(movers))) {
            gpu::Draw draw{.program = {.fragment = shaders::lighting_frag, .variant = variant},
                           .bindings = {context.frame.uniforms(params), gpu::sampled(probes.gbuffer),
                                        gpu::sampled(probes.nearness), gpu::sampled(shadow_maps)}};
            if (face.probe.splatted && face.probe.stable) keep_to_occupied_tiles(context.frame, probes, face, draw);
            passes.push_back({.color = {probes.lit, face.params.layer}, .area = area, .draws = {draw}});
        }
    }
    context.frame.run(passes);
}

}  // namespace tessera
