#include "stages/shader_stage.hpp"

#include "gpu/glsl.hpp"
#include "stages/products.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

/// The image at each binding.
std::vector<std::string> inputs_of(const Stage& stage, const gpu::CompiledShader& shader) {
    std::vector<std::string> reads = stage.reads;
    for (const auto& [binding, name] : shader.samplers()) {
        if (stage.reads.empty() && binding < limits::stage_inputs) {
            reads.resize(binding + 1, InternalPicture::name);
            reads[binding] = name;
        }
        if (binding >= std::ssize(reads))
            fail(Code::shader, "stage \"{}\" has a sampler at binding {}, but reads {} images", stage.name, binding,
                 reads.size());
    }
    if (std::ssize(reads) > limits::stage_inputs)
        fail(Code::shader, "stage \"{}\" reads more than {} images", stage.name, limits::stage_inputs);
    return reads;
}

}  // namespace

StageDefinition define_shader_stage(const Stage& stage) {
    const auto compiled = gpu::CompiledShader::compile(stage.name, stage.glsl);
    const std::vector<std::string> reads = inputs_of(stage, *compiled);
    const auto check_name = [&](const std::string& image) {
        if (image.empty() || image.find('.') != std::string::npos) {
            fail(Code::shader, "stage \"{}\" cannot use an image named \"{}\": it needs a name without a dot",
                 stage.name, image);
        }
    };
    std::ranges::for_each(reads, check_name);
    check_name(stage.writes);

    int block = -1;
    for (const auto& [binding, bytes] : compiled->blocks()) {
        if (block >= 0 || binding < std::ssize(reads) || binding > limits::stage_inputs || bytes > sizeof(glm::vec4))
            fail(Code::shader,
                 "stage \"{}\" may have one block, `uniform Frame {{ vec2 size; float time; }}`, at binding {}",
                 stage.name, reads.size());
        block = binding;
    }
    if (compiled->has_other_resources())
        fail(Code::shader, "stage \"{}\" uses a uniform that is not a sampler2D or a block, in set 0", stage.name);

    StageDefinition definition{.name = stage.name, .outputs = {stage.writes}};
    for (const std::string& name : reads) definition.inputs.push_back({name});
    definition.run = [compiled, reads, block, writes = stage.writes, target = gpu::ImageRef()](
                         const FrameContext& context, Products& products) mutable {
        gpu::Draw draw{.program = {.fragment = compiled->shader()}};
        for (const std::string& name : reads)
            draw.bindings.push_back(gpu::sampled(products.get<InternalPicture>(name).image));
        const FrameInputs& inputs = context.inputs;
        if (block >= 0)
            draw.bindings.resize(block + 1, context.frame.uniforms(glm::vec4(inputs.size, inputs.time.count(), 0)));
        if (!products.contains(writes)) products.put(InternalPicture(), writes);
        products.get<InternalPicture>(writes).filter(context, draw, target);
    };
    return definition;
}

}  // namespace tessera
