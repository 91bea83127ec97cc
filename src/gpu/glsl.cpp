#include "gpu/glsl.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera::gpu {
namespace {

/// glslang counts its users, so this is safe beside a host that uses it too.
struct CompilerInUse {
    CompilerInUse() { glslang::InitializeProcess(); }
    CompilerInUse(const CompilerInUse&) = delete;
    CompilerInUse& operator=(const CompilerInUse&) = delete;
    ~CompilerInUse() { glslang::FinalizeProcess(); }
};

std::string first_line(std::string_view log) { return std::string(log.substr(0, log.find('\n'))); }

/// Reflection does not give the descriptor set, so this reads the SPIR-V's decorations.
bool uses_later_sets(std::span<const std::uint32_t> code) {
    constexpr std::uint32_t decorate = 4 << 16 | 71;
    constexpr std::uint32_t descriptor_set = 34;
    for (code = code.subspan(5); !code.empty(); code = code.subspan(code[0] >> 16)) {
        if (code[0] == decorate && code[2] == descriptor_set && code[3] != 0) return true;
    }
    return false;
}

}  // namespace

std::shared_ptr<const CompiledShader> CompiledShader::compile(const std::string& name, const std::string& source) {
    const CompilerInUse compiler;
    constexpr EShLanguage language = EShLangFragment;
    glslang::TShader shader(language);
    const char* text = without_bom(source).data();  // It still ends where the source does.
    const char* label = name.c_str();
    shader.setStringsWithLengthsAndNames(&text, nullptr, &label, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);

    const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
    if (!shader.parse(GetDefaultResources(), 450, false, rules))
        fail(Code::shader, "{}", first_line(shader.getInfoLog()));
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules) || !program.buildReflection(EShReflectionSeparateBuffers))
        fail(Code::shader, "{}: {}", name, first_line(program.getInfoLog()));

    const auto compiled = std::make_shared<CompiledShader>();
    glslang::GlslangToSpv(*program.getIntermediate(language), compiled->code_);
    compiled->has_other_resources_ = program.getNumBufferBlocks() > 0 || uses_later_sets(compiled->code_);
    constexpr int gl_sampler_2d = 0x8b5e;
    for (int index = 0; index < program.getNumUniformVariables(); ++index) {
        const glslang::TObjectReflection& uniform = program.getUniform(index);
        if (uniform.glDefineType == gl_sampler_2d && uniform.size == 1 && uniform.getBinding() >= 0) {
            compiled->samplers_[uniform.getBinding()] = uniform.name;
        } else if (uniform.index < 0) {  // Otherwise it is in a block.
            compiled->has_other_resources_ = true;
        }
    }
    for (int index = 0; index < program.getNumUniformBlocks(); ++index)
        compiled->blocks_[program.getUniformBlock(index).getBinding()] = program.getUniformBlock(index).size;
    return compiled;
}

}  // namespace tessera::gpu
