#include "pipelines/splat/inspect.frag.hpp"
#include "pipelines/splat/stages.hpp"

namespace tessera::splat {

void inspect(const FrameContext& context, const CapturedFaces& captured, const FaceEdges& edges, const LitFaces& lit,
             const gpu::ImageRef& picture) {
    constexpr float mid_grey_metres = 8;
    const Settings& settings = context.inputs.settings;
    for (const Face& face : captured.faces) {
        if (face.probe.inspected != face.side) continue;
        const glsl::InspectParams params{face.params(), context.inputs.size, settings.output.gamma,
                                         settings.probe.near_clip / mid_grey_metres};
        context.frame.run(gpu::DrawPass{
            .color = {picture},
            .draws = {{.program = {.fragment = shaders::inspect_frag,
                                   .variant = static_cast<std::uint32_t>(settings.debug.view)},
                       .bindings = {context.frame.uniforms(params), gpu::sampled(captured.gbuffer.surfaces),
                                    gpu::sampled(captured.gbuffer.nearness),
                                    gpu::sampled(edges.layers[face].facets.image), gpu::sampled(lit.texels)}}}});
    }
}

}  // namespace tessera::splat
