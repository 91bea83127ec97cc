#include "gpu/glsl.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "support/failure.hpp"
#include "support/fingerprint.hpp"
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

}  // namespace

CompiledShader::CompiledShader(Kind kind, const std::string& name, const std::string& source)
    : id_(Fingerprint::of(kind).add_bytes(source).value()) {
    const CompilerInUse compiler;
    const EShLanguage language = kind == Kind::fragment ? EShLangFragment : EShLangCompute;
    glslang::TShader shader(language);
    const char* text = without_bom(source).data();  // It still ends where the source does.
    const char* label = name.c_str();
    shader.setStringsWithLengthsAndNames(&text, nullptr, &label, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);

    const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
    if (!shader.parse(GetDefaultResources(), 450, false, rules)) fail("{}", first_line(shader.getInfoLog()));
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules) || !program.buildReflection()) fail("{}: {}", name, first_line(program.getInfoLog()));

    constexpr int gl_sampler_2d = 0x8b5e;
    for (int index = 0; index < program.getNumUniformVariables(); ++index) {
        const glslang::TObjectReflection& uniform = program.getUniform(index);
        const bool plain = uniform.glDefineType == gl_sampler_2d && uniform.size == 1;
        sampler_bindings_.push_back(plain ? uniform.getBinding() : -1);
    }
    glslang::GlslangToSpv(*program.getIntermediate(language), code_);
}

}  // namespace tessera::gpu
