#include "stages/stage_list.hpp"

#include <set>

#include "gpu/glsl.hpp"
#include "support/failure.hpp"

namespace tessera {
namespace {

constexpr std::size_t most_inputs = 16;  // The least that Vulkan promises.

StageDefinition define_shader_stage(const Stage& stage) {
    const auto check_name = [&](const std::string& image) {
        if (image.empty() || image.find('.') != std::string::npos) {
            fail("stage \"{}\" cannot use an image named \"{}\": it needs a name without a dot", stage.name, image);
        }
    };
    std::ranges::for_each(stage.reads, check_name);
    check_name(stage.writes);
    if (stage.reads.size() > most_inputs) fail("stage \"{}\" reads more than {} images", stage.name, most_inputs);

    const auto compiled =
        std::make_shared<gpu::CompiledShader>(gpu::CompiledShader::Kind::fragment, stage.name, stage.glsl);
    for (const int binding : compiled->sampler_bindings()) {
        if (binding < 0 || binding >= std::ssize(stage.reads)) {
            fail("stage \"{}\" uses a uniform that is not a sampler2D for one of the {} images it reads", stage.name,
                 stage.reads.size());
        }
    }
    auto run = [compiled, stage, target = gpu::ImageRef()](StageContext& context) mutable {
        gpu::Draw draw{.program = {.fragment = compiled->shader()}};
        for (const std::string& name : stage.reads) draw.bindings.push_back(gpu::sampled(context.images.at(name)));
        context.frame.run(gpu::DrawPass{.color = {context.publish(stage.writes, target)}, .draws = {draw}});
    };
    return {stage.name, stage.reads, {stage.writes}, run};
}

}  // namespace

StageList::StageList(std::vector<StageDefinition> built_in) : built_in_(std::move(built_in)) {
    std::vector<Stage> all;
    for (const StageDefinition& definition : built_in_) all.push_back({definition.name});
    assign(all);
}

StageDefinition StageList::define(const Stage& stage) const {
    if (!stage.glsl.empty()) return define_shader_stage(stage);
    const auto found = std::ranges::find(built_in_, stage.name, &StageDefinition::name);
    if (found == built_in_.end()) fail("this mode has no stage \"{}\"", stage.name);
    return *found;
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
