#include "stages/stage_list.hpp"

#include <set>

#include "gpu/glsl.hpp"
#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

/// The image at each binding.
std::vector<std::string> inputs_of(const Stage& stage, const gpu::CompiledShader& shader) {
    std::vector<std::string> reads = stage.reads;
    for (const auto& [binding, name] : shader.samplers()) {
        if (stage.reads.empty() && binding < limits::stage_inputs) {
            reads.resize(binding + 1, picture_image);
            reads[binding] = name;
        }
        if (binding >= std::ssize(reads))
            fail("stage \"{}\" has a sampler at binding {}, but reads {} images", stage.name, binding, reads.size());
    }
    if (std::ssize(reads) > limits::stage_inputs)
        fail("stage \"{}\" reads more than {} images", stage.name, limits::stage_inputs);
    return reads;
}

StageDefinition define_shader_stage(const Stage& stage) {
    const auto compiled = gpu::CompiledShader::compile(stage.name, stage.glsl);
    const std::vector<std::string> reads = inputs_of(stage, *compiled);
    const auto check_name = [&](const std::string& image) {
        if (image.empty() || image.find('.') != std::string::npos) {
            fail("stage \"{}\" cannot use an image named \"{}\": it needs a name without a dot", stage.name, image);
        }
    };
    std::ranges::for_each(reads, check_name);
    check_name(stage.writes);

    int block = -1;
    for (const auto& [binding, bytes] : compiled->blocks()) {
        if (block >= 0 || binding < std::ssize(reads) || binding > limits::stage_inputs || bytes > sizeof(glm::vec4))
            fail("stage \"{}\" may have one block, `uniform Frame {{ vec2 size; float time; }}`, at binding {}",
                 stage.name, reads.size());
        block = binding;
    }
    if (compiled->has_other_resources())
        fail("stage \"{}\" uses a uniform that is not a sampler2D or a block, in set 0", stage.name);

    auto run = [compiled, reads, block, writes = stage.writes,
                target = gpu::ImageRef()](StageContext& context) mutable {
        gpu::Draw draw{.program = {.fragment = compiled->shader()}};
        for (const std::string& name : reads) draw.bindings.push_back(gpu::sampled(context.images.at(name)));
        const Shot& shot = context.shot;
        if (block >= 0)
            draw.bindings.resize(block + 1, context.frame.uniforms(glm::vec4(shot.size, shot.time.count(), 0)));
        context.frame.run(gpu::DrawPass{.color = {context.publish(writes, target)}, .draws = {draw}});
    };
    return {stage.name, reads, {stage.writes}, run};
}

}  // namespace

StageList::StageList(std::vector<StageDefinition> built_in) : built_in_(std::move(built_in)) {
    std::vector<Stage> all;
    for (const StageDefinition& definition : built_in_) all.push_back({definition.name});
    assign(all);
}

StageDefinition StageList::define(const Stage& stage) const {
    if (const auto kept = std::ranges::find(stages_, stage); kept != stages_.end())
        return definitions_[kept - stages_.begin()];
    if (!stage.glsl.empty()) return define_shader_stage(stage);
    const auto found = std::ranges::find(built_in_, stage.name, &StageDefinition::name);
    if (found == built_in_.end()) fail("this mode has no stage \"{}\"", stage.name);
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
    std::set<std::string> written;
    std::map<std::string, std::string> finished;
    std::set<std::string> names;
    for (const Stage& stage : stages) {
        if (!names.insert(stage.name).second) fail("stage \"{}\" is listed twice", stage.name);
        const StageDefinition& definition = definitions.emplace_back(define(stage));
        for (const std::string& input : definition.reads) {
            if (finished.contains(input))
                fail("stage \"{}\" reads \"{}\", which stage \"{}\" has already finished with", stage.name, input,
                     finished.at(input));
            if (!written.contains(input))
                fail("stage \"{}\" reads \"{}\", which no earlier stage writes", stage.name, input);
        }
        written.insert(definition.writes.begin(), definition.writes.end());
        if (written.contains(picture_image)) written.insert({depth_image, normal_image});
        for (const std::string& image : definition.finishes) finished.emplace(image, stage.name);
    }
    if (!written.contains(output_image)) fail("the stages lack \"upscale\", which makes the output");
    stages_ = stages;
    definitions_ = std::move(definitions);
}

}  // namespace tessera
