#include "shading/daylight.hpp"
#include "shading/relief.hpp"
#include "splat/lighting.frag.hpp"
#include "splat/lighting.vert.hpp"
#include "splat/sky.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {
namespace {

/// Nothing looks up the sky in a probe that is only splatted.
bool shows_sky(const Face& face) { return !face.probe.stable || !face.probe.splatted; }

/// A quad's overlap looks one texel beyond what is needed.
Rect lit_area(const Face& face) { return face.needed.grown(1).moved(glm::ivec2(glsl::gutter)); }

/// Narrows a draw over a whole face to its tiles that hold anything.
gpu::Draw on_occupied_tiles(gpu::Frame& frame, const ProbeSet& probes, const Face& face, gpu::Draw draw) {
    using Users = gpu::Binding::Users;
    constexpr std::size_t first_binding = 8;  // Of lighting.vert.
    if (shows_sky(face)) return draw;
    const Rect tiles = tiles_of(face.layer->region);
    const gpu::Binding params =
        frame.uniforms(glsl::LitTilesParams{tiles.min, tiles.size().x, face.params.layer, face.stored_size()})
            .used_by(Users::vertex);
    draw.program.vertex = shaders::lighting_vert;
    draw.bindings.resize(first_binding + 1, params);
    draw.bindings.push_back(gpu::sampled(probes.tiles).used_by(Users::vertex));
    draw.runs = {{.count = static_cast<std::uint32_t>(6 * tiles.size().x * tiles.size().y)}};
    return draw;
}

/// Returns how many texels from a change the relief can differ.
int add_relief(StageContext& context, const ProbeSet& probes, const Face& face, std::vector<gpu::DrawPass>& passes) {
    const ReliefPass relief(context.shot.settings, face.space(),
                            face.probe.stable ? glsl::relief_outlines | glsl::relief_occlusion : 0);
    const auto rest = Fingerprint::of(face.layer->captured.whole.rest(), relief);
    const int reach = std::max(relief.reach(), edge_reach);
    for (const Rect& area : face.layer->relieved.update(rest, lit_area(face), face.movers(reach))) {
        if (face.contents.empty()) continue;
        passes.push_back({.color = {probes.relief, face.params.layer},
                          .area = area,
                          .draws = {on_occupied_tiles(context.frame, probes, face,
                                                      relief.draw(context.frame, probes.gbuffer, probes.nearness))}});
    }
    return reach;
}

/// Takes the sun's place out of the sky's digest, and returns where it and the moon show, so that as they move only
/// those parts are redrawn.
std::vector<Footprint> take_discs(glsl::SkyParams& sky, const Face& face) {
    const glm::vec3 to_sun = std::exchange(sky.to_sun, glm::vec3(0));
    const float reach = glsl::halo_reach * sky.disc;
    std::vector<Mover> discs{{Fingerprint::of(to_sun), {to_sun - reach, to_sun + reach}}};
    if (sky.moon > 0) discs.push_back({Fingerprint::of(-to_sun), {-to_sun - reach, -to_sun + reach}});
    return footprints(discs, {glm::vec3(0), face.viewpoint.clip_from_relative}, face.stored_size(), 1);
}

void add_light(StageContext& context, const ProbeSet& probes, const Face& face, const Lights& lights, int reach,
               std::vector<gpu::DrawPass>& passes) {
    const Shot& shot = context.shot;
    gpu::Frame& frame = context.frame;
    Fingerprint rest = face.layer->relieved.rest();
    std::vector<Footprint> changing = face.movers(reach);
    Shading shading;
    if (!face.contents.empty()) {
        shading = lights.shading(shot, face.probe.lighting, face.viewpoint, face.stored_size(), face.probe.shell);
        rest.add(shading.rest());
        std::ranges::copy(shading.changing, std::back_inserter(changing));
    }
    glsl::SkyParams sky{};
    if (shows_sky(face)) {
        glsl::SkyParams still = sky = sky_params(shot, glm::mat3(face.space().relative_from_texel));
        std::ranges::copy(take_discs(still, face), std::back_inserter(changing));
        rest.add(still);
    }

    for (const Rect& area : face.layer->lit.update(rest, lit_area(face), std::move(changing))) {
        gpu::DrawPass& pass =
            passes.emplace_back(gpu::DrawPass{.color = {probes.lit, face.params.layer}, .area = area});
        if (shows_sky(face))
            pass.draws.push_back({.program = {.fragment = shaders::sky_frag, .variant = sky_variant(shot.settings)},
                                  .bindings = {frame.uniforms(sky)}});
        if (face.contents.empty()) continue;
        pass.draws.push_back(on_occupied_tiles(
            frame, probes, face,
            {.program = {.fragment = shaders::lighting_frag,
                         .variant = shading.variant | (shows_sky(face) ? glsl::lighting_over_sky : 0)},
             .bindings = lights.bind(frame, shot, shading,
                                     {frame.uniforms(face.space()), gpu::sampled(probes.gbuffer),
                                      gpu::sampled(probes.nearness), gpu::sampled(probes.relief)})}));
    }
}

}  // namespace

void light_texels(StageContext& context, const ProbeSet& probes, const Lights& lights) {
    std::vector<gpu::DrawPass> reliefs;
    std::vector<gpu::DrawPass> lit;
    for (const Face& face : probes.faces())
        add_light(context, probes, face, lights, add_relief(context, probes, face, reliefs), lit);
    context.frame.run(reliefs);
    context.frame.run(lit);
}

}  // namespace tessera
