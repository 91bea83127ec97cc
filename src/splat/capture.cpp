#include "shading/mesh_draws.hpp"
#include "splat/capture.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {

void capture(StageContext& context, const ProbeSet& probes) {
    std::vector<gpu::DrawPass> passes;
    for (const Face& face : probes.faces()) {
        Layer& layer = *face.layer;
        const auto wanted =
            Fingerprint::of(layer.viewpoint, layer.region, layer.contents, face.params, context.shot.settings.texture);
        if (!layer.captured.update(wanted)) continue;
        passes.push_back({.color = {probes.gbuffer, face.params.layer, glm::vec4(0)},
                          .depth = {probes.nearness, face.params.layer, glm::vec4(face.params.sky_nearness)},
                          .area = face.area(glsl::gutter),
                          .draws = mesh_draws(context.frame, context.assets, context.shot,
                                              {face.viewpoint, face.frustum(), shaders::capture_frag})});
    }
    context.frame.run(passes);
}

}  // namespace tessera
