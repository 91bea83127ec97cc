#include "pipelines/splat/lighting.frag.hpp"
#include "pipelines/splat/lighting.vert.hpp"
#include "pipelines/splat/sky.frag.hpp"
#include "pipelines/splat/stages.hpp"
#include "shading/daylight.hpp"

namespace tessera::splat {
namespace {

/// Nothing looks up the sky in a probe that is only splatted.
bool shows_sky(const Face& face) { return !face.probe.stable || !face.probe.splatted; }

/// Narrows a draw over a whole face to its tiles that hold anything.
void keep_to_occupied_tiles(gpu::Frame& frame, const Face& face, const gpu::ImageRef& summaries, gpu::Draw& draw) {
    using Users = gpu::Binding::Users;
    const Rect tiles = tiles_of(face.kept);
    draw.program.vertex = shaders::lighting_vert;
    draw.bindings = {
        frame.uniforms(glsl::LitTilesParams{tiles.min, tiles.size().x, face.stored_size}).used_by(Users::vertex),
        gpu::sampled(summaries).used_by(Users::vertex)};
    draw.runs = {{.count = static_cast<std::uint32_t>(6 * tiles.size().x * tiles.size().y)}};
}

/// Takes the sun's place out of the sky's digest, and returns where it and the moon show, so that as they move only
/// those parts are redrawn.
std::vector<Footprint> take_discs(glsl::SkyParams& sky, const Face& face) {
    const glm::vec3 to_sun = std::exchange(sky.to_sun, glm::vec3(0));
    const float reach = glsl::halo_reach * sky.disc;
    std::vector<ChangingBox> discs{{Fingerprint::of(to_sun), {to_sun - reach, to_sun + reach}}};
    if (sky.moon > 0) discs.push_back({Fingerprint::of(-to_sun), {-to_sun - reach, -to_sun + reach}});
    return footprints(discs, {glm::vec3(0), face.viewpoint.clip_from_relative}, face.stored_size, 1);
}

void add_sky(const FrameContext& context, const Face& face, KeptLighting::Job& job) {
    glsl::SkyParams sky = sky_params(context.inputs, glm::mat3(face.relative_from_texel));
    job.background = {.program = {.fragment = shaders::sky_frag, .variant = sky_variant(context.inputs.settings)},
                      .bindings = {context.frame.uniforms(sky)}};
    job.light.program.variant = glsl::lighting_over_sky;
    job.changing = take_discs(sky, face);
    job.rest.add(sky);
}

}  // namespace

LitFaces Lighting::operator()(const FrameContext& context, const CapturedFaces& captured, const FaceQuads& quads,
                              const Lights& lights) {
    std::vector<KeptLighting::Job> jobs;
    for (const Face& face : captured.faces) {
        KeptLighting::Job& job = jobs.emplace_back(KeptLighting::Job{
            .page = &face,
            .area = face.needed.grown(1),  // A quad's overlap looks one texel beyond what is needed.
            .line_features = face.probe.stable ? glsl::lines_outlines | glsl::lines_ambient_occlusion : 0,
            .anchor = face.probe.lighting,
            .light = {.program = {.fragment = shaders::lighting_frag}}});
        if (shows_sky(face)) {
            add_sky(context, face, job);
        } else {
            keep_to_occupied_tiles(context.frame, face, quads.layers[face].tiles, job.light);
        }
    }
    lighting_.update(context, captured.gbuffer, lights, std::move(jobs));
    return {lighting_.colors()};
}

}  // namespace tessera::splat
