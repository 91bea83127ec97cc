#include "shading/lines.hpp"

#include "shading/lines.frag.hpp"

namespace tessera {

glsl::OutlineParams outline_params(const Settings& settings) {
    const Settings::Outline& outline = settings.outline;
    const auto shows = [](auto rule, float amount) {
        return rule != decltype(rule)::off && (rule != decltype(rule)::shade || amount > 0);
    };
    const Outlines lines{shows(outline.outer, outline.object), shows(outline.inner, outline.object),
                         shows(outline.creases, outline.crease)};
    return {to_bits(lines), std::cos(glm::radians(outline.crease_angle)), outline.sky ? 1U : 0U,
            outline.flush ? 1U : 0U, outline.gap};
}

LinesPass::LinesPass(const Settings& settings, const glsl::TexelSpace& space, std::uint32_t features)
    : params{space, outline_params(settings), settings.occlusion.radius, static_cast<float>(settings.occlusion.steps)},
      variant(features & ((params.outline.lines != 0 ? glsl::lines_outlines : 0) |
                          (settings.occlusion.strength > 0 ? glsl::lines_ambient_occlusion : 0) |
                          (settings.outline.outside ? glsl::lines_outside : 0))) {}

gpu::Draw LinesPass::draw(gpu::Frame& frame, const gpu::ImageRef& gbuffer, const gpu::ImageRef& nearness) const {
    return {.program = {.fragment = shaders::lines_frag, .variant = variant},
            .bindings = {frame.uniforms(params), gpu::sampled(gbuffer), gpu::sampled(nearness)}};
}

}  // namespace tessera
