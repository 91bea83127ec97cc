#include "splat/splat_pipeline.hpp"

#include "splat/fill.hpp"

namespace tessera {
namespace {

class SplatPipeline final : public Pipeline {
public:
    std::vector<StageDefinition> stages() override {
        const auto stage = [this](void (SplatPipeline::*run)(StageContext&)) { return std::bind_front(run, this); };
        return {
            {"shadow", {}, {"probe.choice", "sun.shadows"}, stage(&SplatPipeline::cast_shadows)},
            {"capture", {"probe.choice"}, {"probe.gbuffer"}, stage(&SplatPipeline::capture_faces)},
            {"edge_mask",
             {"probe.gbuffer"},
             {"probe.edges"},
             [this](StageContext& context) { mask_edges(context, probes_); }},
            {"merge",
             {"probe.edges"},
             {"probe.quads"},
             [this](StageContext& context) { merge_quads(context, probes_); }},
            {"lighting",
             {"probe.quads", "sun.shadows"},
             {"probe.lit"},
             [this](StageContext& context) { light_texels(context, probes_, lights_); }},
            {"splat",
             {"probe.quads"},
             {"screen.texels"},
             [this](StageContext& context) { splatter_.draw(context, probes_); }},
            {"fill", {"screen.texels"}, {}, stage(&SplatPipeline::fill_gaps)},
            {"resolve",
             {"screen.texels", "probe.lit"},
             {picture_image},
             stage(&SplatPipeline::color_pixels),
             {"screen.texels"}},
            {"glass", {picture_image}, {picture_image}, stage(&SplatPipeline::blend_glass)},
        };
    }

    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const override {
        return choose_enlargement(output_size, settings.output.lines, settings.output.whole_scale);
    }
    void follow(Shot& shot) override { tracker_.follow(shot); }
    void cut() override { tracker_.cut(); }
    void forget() override {
        lights_ = {};
        probes_ = {};
    }

private:
    static bool fills(const StageContext& context) {
        return context.shot.settings.fill.stable && !inspects_a_probe(context.shot.settings) &&
               context.has_stage("fill");
    }

    void cast_shadows(StageContext& context) {
        choice_ = choose_probes(context.shot, tracker_);
        lights_.update(context.frame, context.assets, context.shot, choice_.anchors);
    }

    void capture_faces(StageContext& context) {
        probes_.plan(context.frame.device(), context.shot, choice_.probes);
        capture(context, probes_, drawing_);
    }

    void fill_gaps(StageContext& context) {
        if (fills(context)) fill_.draw(context, choice_, probes_, splatter_);
    }

    void color_pixels(StageContext& context) {
        const gpu::ImageRef& picture = context.publish(picture_image, picture_);
        if (inspects_a_probe(context.shot.settings)) return inspect(context, probes_, picture);
        resolve(context, probes_, splatter_, picture, shown_texels_);
        if (fills(context) && context.shot.settings.debug.view == Settings::Debug::Buffer::off) {
            fill_.shade(context, choice_, probes_, splatter_, lights_);
        }
    }

    void blend_glass(StageContext& context) {
        if (context.shot.has_glass() && context.shot.settings.debug.view == Settings::Debug::Buffer::off)
            fill_.blend_glass(context, choice_, probes_, splatter_, lights_);
    }

    ProbeTracker tracker_;
    ProbeChoice choice_;
    Lights lights_;
    ProbeSet probes_;
    KeptDrawing drawing_;
    Splatter splatter_;
    Fill fill_;
    gpu::ImageRef picture_;
    gpu::ImageRef shown_texels_;
};

}  // namespace

std::unique_ptr<Pipeline> make_splat_pipeline() { return std::make_unique<SplatPipeline>(); }

}  // namespace tessera
