#include "stages/stage_list.hpp"

#include <set>

#include "present/normals.frag.hpp"
#include "stages/final_stages.hpp"
#include "stages/shader_stage.hpp"

namespace tessera {
namespace {

using Use = StageInput::Use;

// Images that a user's stage may read once there is a picture. They are drawn from the PictureSurfaces.
constexpr const char* depth_image = "depth";
constexpr const char* normal_image = "normal";

bool is_surface_image(const std::string& name) { return name == depth_image || name == normal_image; }

/// Follows a list's products from stage to stage, and throws at the first stage that could not run.
class DataFlow {
public:
    explicit DataFlow(const PipelineStages& built_in) : surfaces_(built_in.surfaces) {
        if (built_in.plan) add(*built_in.plan);
    }

    void add(const StageDefinition& stage) {
        for (const StageInput& input : stage.inputs) {
            if (is_surface_image(input.name) && !has(input.name) && has(InternalPicture::name)) {
                for (const StageInput& source : surfaces_.inputs) take(stage, source);
                continue;
            }
            take(stage, input);
        }
        for (const std::string& output : stage.outputs) {
            check_open(stage, output);
            made_.insert(output);
        }
    }

    [[nodiscard]] bool has(const std::string& name) const { return made_.contains(name); }

private:
    void take(const StageDefinition& stage, const StageInput& input) {
        if (input.use != Use::read_if_made && !has(input.name))
            fail("stage \"{}\" reads \"{}\", which no earlier stage writes", stage.name, input.name);
        if (input.use == Use::change || input.use == Use::finish) check_open(stage, input.name);
        // A picture may be read as it is so far. Anything else is read when it is complete.
        const bool is_picture = input.name.find('.') == std::string::npos;
        if (input.use == Use::finish || (input.use != Use::change && !is_picture))
            finished_.emplace(input.name, stage.name);
    }

    void check_open(const StageDefinition& stage, const std::string& name) const {
        if (finished_.contains(name))
            fail("stage \"{}\" changes \"{}\", which stage \"{}\" has already finished with", stage.name, name,
                 finished_.at(name));
    }

    const StageDefinition& surfaces_;
    std::set<std::string> made_{Placing::name, Destination::name};
    std::map<std::string, std::string> finished_;  // And by which stage.
};

std::vector<Stage> built_in_among(std::vector<Stage> stages) {
    std::erase_if(stages, [](const Stage& stage) { return !stage.glsl.empty(); });
    return stages;
}

}  // namespace

StageList::StageList(Pipeline& pipeline) : pipeline_(pipeline) {
    forget();
    std::vector<Stage> all;
    for (const StageDefinition& definition : built_in_.listed) all.push_back({definition.name});
    assign(all);
}

void StageList::forget() {
    products_ = {};
    built_in_ = pipeline_.stages();
    std::ranges::move(final_stages(), std::back_inserter(built_in_.listed));
    for (std::size_t index = 0; index < stages_.size(); ++index) {
        if (stages_[index].glsl.empty()) definitions_[index] = define(stages_[index]);
    }
}

StageDefinition StageList::define(const Stage& stage) const {
    if (!stage.glsl.empty()) {
        const auto kept = std::ranges::find(stages_, stage);
        return kept != stages_.end() ? definitions_[kept - stages_.begin()] : define_shader_stage(stage);
    }
    const auto found = std::ranges::find(built_in_.listed, stage.name, &StageDefinition::name);
    if (found == built_in_.listed.end()) fail("this mode has no stage \"{}\"", stage.name);
    return *found;
}

void StageList::insert(const Stage& stage, std::string_view before) {
    std::vector<Stage> stages = stages_;
    if (const auto same = std::ranges::find(stages, stage.name, &Stage::name); same != stages.end()) {
        *same = stage;
    } else {
        const auto next = std::ranges::find(stages, before, &Stage::name);
        if (next == stages.end()) fail("this mode has no stage \"{}\"", before);
        stages.insert(next, stage);
    }
    assign(stages);
}

void StageList::assign(const std::vector<Stage>& stages) {
    std::vector<StageDefinition> definitions;
    std::set<std::string> names;
    DataFlow flow(built_in_);
    for (const Stage& stage : stages) {
        if (!names.insert(stage.name).second) fail("stage \"{}\" is listed twice", stage.name);
        flow.add(definitions.emplace_back(define(stage)));
    }
    if (!flow.has(EnlargedPicture::name)) fail("the stages lack \"upscale\", which makes the output");

    // A stage that sat out some frames has missed their changes, and a kept picture shows what was drawn on it.
    const bool starts_again = built_in_among(stages) != built_in_among(stages_);
    stages_ = stages;
    definitions_ = std::move(definitions);
    if (starts_again) forget();
}

std::vector<StageReport> StageList::run(const FrameContext& context, const Destination& destination, bool timed) {
    gpu::Frame& frame = context.frame;
    products_ = {};
    products_.put(pipeline_.placing(context.inputs));
    products_.put(destination);
    if (built_in_.plan) built_in_.plan->run(context, products_);

    std::vector<StageReport> reports;
    if (timed) frame.mark();
    for (const StageDefinition& stage : definitions_) {
        const int passes = frame.pass_count();
        const std::size_t bytes = frame.uploaded_bytes();
        frame.label(stage.name);
        for (const StageInput& input : stage.inputs) offer_surface_image(context, input.name);
        stage.run(context, products_);
        reports.push_back({stage.name, frame.pass_count() - passes, 0, frame.uploaded_bytes() - bytes});
        if (timed && did_work(reports.back())) frame.mark();
    }
    return reports;
}

const PictureSurfaces& StageList::surfaces(const FrameContext& context) {
    if (!products_.contains(PictureSurfaces::name)) {
        for (const StageInput& input : built_in_.surfaces.inputs) {
            if (!products_.contains(input.name))
                fail("depths need \"{}\", which no stage in the list writes", input.name);
        }
        built_in_.surfaces.run(context, products_);
    }
    return products_.get<PictureSurfaces>();
}

void StageList::offer_surface_image(const FrameContext& context, const std::string& name) {
    if (!is_surface_image(name) || products_.contains(name)) return;
    const PictureSurfaces& drawn = surfaces(context);
    InternalPicture image{drawn.depths};
    if (name == normal_image)
        image.filter(context,
                     {.program = {.fragment = shaders::normals_frag}, .bindings = {gpu::sampled(drawn.gbuffer)}},
                     normals_);
    products_.put(image, name);
}

}  // namespace tessera
