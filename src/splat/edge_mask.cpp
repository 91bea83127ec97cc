#include "splat/edge_mask.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {

void mask_edges(StageContext& context, const ProbeSet& probes) {
    const Settings::Edge& edge = context.shot.settings.edge;
    const bool by_plane = edge.rule == Settings::Edge::Rule::plane;
    std::vector<gpu::DrawPass> passes;
    for (const Face& face : probes.faces()) {
        if (!face.probe.splatted && !face.probe.inspected) continue;
        const glsl::EdgeMaskParams params{face.params,
                                          by_plane ? edge.parallax * face.nearness_per_parallax() : edge.step};
        const auto rest = Fingerprint::of(face.layer->captured.whole.rest(), params, by_plane);
        for (const Rect& area : face.layer->masked.update(rest, face.area(0), face.movers(edge_reach))) {
            passes.push_back(
                {.color = {probes.facets, face.params.layer},
                 .area = area,
                 .draws = {{.program = {.fragment = shaders::edge_mask_frag, .variant = by_plane ? 1U : 0U},
                            .bindings = {context.frame.uniforms(params), gpu::sampled(probes.nearness)}}}});
        }
    }
    context.frame.run(passes);
}

}  // namespace tessera
