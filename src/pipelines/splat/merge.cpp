#include "pipelines/splat/merge.comp.hpp"
#include "pipelines/splat/stages.hpp"

namespace tessera::splat {

FaceQuads MergeQuads::operator()(const FrameContext& context, const CapturedFaces& captured, const FaceEdges& edges) {
    constexpr float endless = 1e30f;  // A shader cannot be relied on to compare with infinity.
    layers_.fit(captured.gbuffer);
    const float parallax = context.inputs.settings.splat.merge;
    std::vector<std::vector<gpu::ComputePass>> waves;  // Two areas of one face may share a tile.
    for (const Face& face : captured.faces) {
        if (!face.probe.splatted) continue;
        const Shell& shell = face.probe.shell;
        glsl::MergeParams params{.face = face.params(),
                                 .tolerance = parallax > 0 ? parallax * face.nearness_per_parallax() : -1,
                                 .inner = shell.inner,
                                 .outer_center = face.locate(shell.outer_center),
                                 .outer = std::min(shell.outer, endless)};
        auto& [quads, tiles, redraw] = layers_[face];
        const glm::ivec2 tile_count = tiles_of(Rect{.max = face.stored_size}.grown(-glsl::gutter)).max;
        const Rect slots{tiles_of(face.kept).min * glsl::tile_size, tiles_of(face.kept).max * glsl::tile_size};
        quads.crop_to(context.frame, slots, gpu::Format::rgba32ui, gpu::Filled::by_compute);
        context.device().ensure(tiles, {tile_count, gpu::Format::rgba32ui, 0, gpu::Filled::by_compute});
        const FaceEdges::Layer& masked = edges.layers[face];
        std::size_t wave = 0;
        for (const Rect& area :
             redraw.update(Fingerprint::of(masked.redraw.rest(), params), face.kept, face.changing(edge_reach))) {
            params.first_tile = tiles_of(area).min;
            params.corner = slots.min;
            if (wave == waves.size()) waves.emplace_back();
            waves[wave++].push_back({shaders::merge_comp,
                                     {context.frame.uniforms(params), gpu::sampled(masked.facets.image),
                                      gpu::written(quads.image), gpu::written(tiles)},
                                     {tiles_of(area).size(), 1}});
        }
    }
    for (const auto& passes : waves) context.frame.run(passes);
    return {layers_};
}

}  // namespace tessera::splat
