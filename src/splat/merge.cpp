#include "splat/merge.comp.hpp"
#include "splat/stages.hpp"

namespace tessera {

void merge_quads(StageContext& context, const ProbeSet& probes) {
    const float parallax = context.shot.settings.splat.merge;
    std::vector<gpu::ComputePass> passes;
    for (const Face& face : probes.faces()) {
        if (!face.probe.splatted) continue;
        const Shell& shell = face.probe.shell;
        glsl::MergeParams params{.face = face.params,
                                 .tolerance = parallax > 0 ? parallax * face.nearness_per_parallax() : -1,
                                 .inner = shell.inner,
                                 .outer_center = face.locate(shell.outer_center),
                                 .outer = std::min(shell.outer, 1e30f)};
        for (const Rect& area : face.layer->merged.update(Fingerprint::of(face.layer->masked.rest(), params),
                                                          face.area(0), face.movers(edge_reach))) {
            const Rect tiles = tiles_of(area.moved(glm::ivec2(-glsl::gutter)));
            params.first_tile = tiles.min;
            passes.push_back({shaders::merge_comp,
                              {context.frame.uniforms(params), gpu::sampled(probes.facets), gpu::written(probes.quads),
                               gpu::written(probes.tiles)},
                              {tiles.size(), 1}});
        }
    }
    // Faces share the images that they write, which validation can only take as a dependency.
    for (const gpu::ComputePass& pass : passes) context.frame.run(pass);
}

}  // namespace tessera
