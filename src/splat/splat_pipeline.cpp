#include "splat/splat_pipeline.hpp"

#include "splat/stages.hpp"

namespace tessera {
namespace {

using Debug = Settings::Debug;

class SplatPipeline final : public Pipeline {
public:
    std::vector<StageDefinition> stages() override {
        return {
            {"shadow",
             {},
             {"sun.shadows"},
             [this](StageContext& context) {
                 const std::array anchors{tracker_.current().origin, tracker_.previous().origin};
                 lightings_ = sunlight_.update(context.frame, context.assets, context.shot,
                                               std::span(anchors).first(uses_previous(context.shot) ? 2 : 1));
             }},
            {"capture",
             {},
             {"probe.gbuffer"},
             [this](StageContext& context) {
                 probes_.plan(context.frame.device(), context.shot, choose_probes(context.shot));
                 capture(context, probes_);
             }},
            {"edge_mask",
             {"probe.gbuffer"},
             {"probe.edges"},
             [this](StageContext& context) { mask_edges(context, probes_); }},
            {"merge",
             {"probe.edges"},
             {"probe.quads"},
             [this](StageContext& context) { merge_quads(context, probes_); }},
            {"lighting",
             {"probe.gbuffer", "sun.shadows"},
             {"probe.lit"},
             [this](StageContext& context) { light_texels(context, probes_, lightings_, sunlight_.maps()); }},
            {"splat",
             {"probe.quads"},
             {"screen.texels"},
             [this](StageContext& context) { splatter_.draw(context, probes_); }},
            {"resolve",
             {"screen.texels", "probe.lit"},
             {picture_image},
             [this](StageContext& context) {
                 const gpu::ImageRef& picture = context.publish(picture_image, picture_);
                 if (context.shot.settings.debug.view == Debug::Buffer::off) {
                     resolve(context, probes_, splatter_, picture);
                 } else {
                     inspect(context, probes_, picture);
                 }
             }},
        };
    }

    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const override {
        return choose_enlargement(output_size, settings.output.lines, settings.output.whole_scale);
    }
    void follow(const Shot& shot) override { tracker_.follow(shot); }
    void cut() override { tracker_.cut(); }
    void forget() override {
        sunlight_ = {};
        probes_ = {};
    }

private:
    [[nodiscard]] bool uses_previous(const Shot& shot) const {
        const Debug& debug = shot.settings.debug;
        return debug.view == Debug::Buffer::off ? tracker_.progress() < 1 : debug.probe == Debug::Source::previous;
    }

    /// In drawing order.
    [[nodiscard]] std::vector<Probe> choose_probes(const Shot& shot) const {
        const float cell = shot.settings.probe.cell * shot.metre;
        const float progress = tracker_.progress();
        std::vector<Probe> probes{{.placement = {shot.camera.position, tracker_.current().axes},
                                   .cell = cell,
                                   .stable = false,
                                   .splatted = shot.settings.eye.quads},
                                  {.placement = tracker_.current(), .cell = cell, .thresholds = {0, progress}}};
        if (uses_previous(shot))
            probes.push_back(
                {.placement = tracker_.previous(), .cell = cell, .thresholds = {progress, 1}, .lighting = 1});

        const Debug& debug = shot.settings.debug;
        if (debug.view == Debug::Buffer::off) return probes;
        Probe shown = probes[static_cast<std::size_t>(debug.probe)];
        shown.splatted = false;
        shown.inspected = debug.face == Debug::Face::ahead
                              ? glsl::face_towards(shot.camera.forward() * shown.placement.axes)
                              : static_cast<int>(debug.face) - static_cast<int>(Debug::Face::px);
        return {shown};
    }

    ProbeTracker tracker_;
    Sunlight sunlight_;
    std::vector<Lighting> lightings_;
    ProbeSet probes_;
    Splatter splatter_;
    gpu::ImageRef picture_;
};

}  // namespace

std::unique_ptr<Pipeline> make_splat_pipeline() { return std::make_unique<SplatPipeline>(); }

}  // namespace tessera
