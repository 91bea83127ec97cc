#include "pipelines/splat/stages.hpp"

namespace tessera::splat {

glm::uvec2 CapturedFaces::layers_of(std::size_t probe_index) const {
    glm::uvec2 layers(0);
    for (const Face& face : faces) {
        if (face.probe_index == probe_index) layers = glsl::with_layer(layers, face.side, face.layer);
    }
    return layers;
}

CapturedFaces Capture::operator()(const FrameContext& context, const ProbeChoice& choice) {
    std::vector<Face> faces = faces_in_sight(context.inputs, choice);
    gbuffer_.place(context.device(), glm::ivec2(context.inputs.settings.probe.size + 2 * glsl::gutter),
                   pointers_to(faces));

    CapturedFaces captured;
    bool worked_ahead = false;  // A probe that is not shown yet gets one new face in each frame.
    for (Face& face : faces) {
        if (face.probe.ahead_of_need && (gbuffer_.holds(face) || std::exchange(worked_ahead, true))) continue;
        expect_that(face.layer < glsl::most_layers, "no more faces are kept than the probes have");
        captured.faces.push_back(std::move(face));
    }
    captured.gbuffer = gbuffer_.capture(context, pointers_to(captured.faces));
    return captured;
}

}  // namespace tessera::splat
