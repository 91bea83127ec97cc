#include "pipelines/splat/splat_pipeline.hpp"

#include "pipelines/splat/stages.hpp"

namespace tessera {
namespace {

class SplatPipeline final : public Pipeline {
public:
    PipelineStages stages() override {
        return {.plan = define_stage(
                    "plan", [this](const FrameContext& context) { return choose_probes(context.inputs, tracker_); }),
                .listed = {define_stage("shadow", splat::CastShadows()), define_stage("capture", splat::Capture()),
                           define_stage("edge_mask", splat::MaskEdges()), define_stage("merge", splat::MergeQuads()),
                           define_stage("lighting", splat::Lighting()), define_stage("splat", splat::Splat()),
                           define_stage("fill", splat::Fill()), define_stage("resolve", splat::Resolve()),
                           define_stage("glass", &splat::blend_glass)},
                .surfaces = surfaces_from_camera()};
    }

    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const override {
        return choose_enlargement(output_size, settings.output.lines, settings.output.whole_scale);
    }
    void follow(const FrameInputs& inputs) override { tracker_.follow(inputs); }
    void cut() override { tracker_.cut(); }

private:
    ProbeTracker tracker_;
};

}  // namespace

std::unique_ptr<Pipeline> make_splat_pipeline() { return std::make_unique<SplatPipeline>(); }

}  // namespace tessera
