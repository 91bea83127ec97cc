#include "shading/capture.frag.hpp"
#include "splat/stages.hpp"

namespace tessera {

void capture(StageContext& context, const ProbeSet& probes, KeptDrawing& drawing) {
    std::vector<KeptDrawing::Job> jobs;
    for (const Face& face : probes.faces()) {
        const Detail detail = probe_detail(context.shot.settings, face.probe);
        jobs.push_back({&face.layer->captured,
                        Fingerprint::of(face.layer->viewpoint, face.contents.still, face.params, detail,
                                        context.shot.material_settings()),
                        face.contents.movers,
                        {.viewpoint = face.viewpoint,
                         .frustum = Frustum(face.viewpoint),
                         .fragment = shaders::capture_frag,
                         .detail = detail,
                         .shell = face.probe.shell},
                        {.color = {probes.gbuffer, face.params.layer, glm::vec4(0)},
                         .depth = {probes.nearness, face.params.layer, glm::vec4(face.params.sky_nearness)},
                         .area = face.area(glsl::gutter)}});
    }
    drawing.update(context.frame, context.assets, context.shot, jobs);
}

}  // namespace tessera
