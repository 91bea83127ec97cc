#include "pipelines/splat/edge_mask.frag.hpp"
#include "pipelines/splat/stages.hpp"

namespace tessera::splat {

FaceEdges MaskEdges::operator()(const FrameContext& context, const CapturedFaces& captured) {
    layers_.fit(captured.gbuffer);
    const Settings::Edge& edge = context.inputs.settings.edge;
    const bool by_plane = edge.rule == Settings::Edge::Rule::plane;
    std::vector<gpu::DrawPass> passes;
    for (const Face& face : captured.faces) {
        if (!face.probe.splatted && !face.probe.inspected) continue;
        glsl::EdgeMaskParams params{face.params(), by_plane ? edge.parallax * face.nearness_per_parallax() : edge.step};
        auto& [facets, redraw] = layers_[face];
        facets.crop_to(context.frame, face.kept, gpu::Format::rg32ui);
        const auto rest = Fingerprint::of(face.captured, params, by_plane);
        params.corner = facets.area.min;
        for (const Rect& area : redraw.update(rest, face.kept, face.changing(edge_reach))) {
            passes.push_back(
                {.color = {facets.image},
                 .area = area.moved(-facets.area.min),
                 .draws = {{.program = {.fragment = shaders::edge_mask_frag, .variant = by_plane ? 1U : 0U},
                            .bindings = {context.frame.uniforms(params), gpu::sampled(captured.gbuffer.nearness)}}}});
        }
    }
    context.frame.run(passes);
    return {layers_};
}

}  // namespace tessera::splat
