#include "present/glow.hpp"

#include "present/glow.frag.hpp"
#include "present/glow.shared.h"
#include "shading/daylight.hpp"

namespace tessera {
namespace {

void aim_shafts(glsl::GlowParams& params, const FrameInputs& inputs, const glm::dmat4& output_from_world) {
    const Daylight daylight(inputs);
    const glm::vec4 sun(output_from_world * glm::dvec4(daylight.to_sun, 0));
    const glm::vec2 place = glm::vec2(sun) * params.size / glm::vec2(inputs.output_size);
    const bool parallel = sun.w == 0;
    params.sun = parallel ? glm::vec3(place * params.size.y / std::max(glm::length(place), 1e-20f), 0)
                          : glm::vec3(place / sun.w, 1);
    const float strength = inputs.settings.shafts.strength * (parallel ? 0.25f : glm::smoothstep(0.0f, 0.4f, sun.w)) *
                           glm::smoothstep(-0.05f, 0.02f, daylight.to_sun.y);
    params.shafts = strength * glm::sqrt(daylight.colors.sun);
}

}  // namespace

gpu::Draw Glow::draw(gpu::Frame& frame, const FrameInputs& inputs, const glm::dmat4& output_from_world,
                     const gpu::ImageRef& picture) {
    const Settings& settings = inputs.settings;
    const glm::ivec2 size = (inputs.size + glsl::glow_shrink - 1) / glsl::glow_shrink;
    glsl::GlowParams params{.size = size,
                            .threshold = settings.bloom.threshold,
                            .radius = settings.bloom.radius * static_cast<float>(size.y),
                            .bloom = settings.bloom.strength,
                            .shaft_length = settings.shafts.length};
    aim_shafts(params, inputs, output_from_world);
    const gpu::Binding uniforms = frame.uniforms(params);
    const auto step = [&](std::uint32_t variant, const gpu::ImageRef& source, const gpu::ImageRef& other) {
        return gpu::Draw{
            .program = {.fragment = shaders::glow_frag, .variant = variant},
            .bindings = {uniforms, gpu::sampled(source, {.smooth = true}), gpu::sampled(other, {.smooth = true})}};
    };
    for (gpu::ImageRef& image : images_) frame.device().ensure(image, {size});
    const auto& [bright, spare, bloom] = images_;
    frame.run(gpu::DrawPass{.color = {bright}, .draws = {step(glsl::glow_bright, picture, picture)}});
    if (params.bloom > 0) {
        frame.run(gpu::DrawPass{.color = {spare}, .draws = {step(glsl::glow_across, bright, bright)}});
        frame.run(gpu::DrawPass{.color = {bloom}, .draws = {step(glsl::glow_down, spare, spare)}});
    } else {
        frame.clear(bloom);
    }
    if (params.shafts == glm::vec3(0)) return step(glsl::glow_add, picture, bloom);
    frame.run(gpu::DrawPass{.color = {spare}, .draws = {step(glsl::glow_shafts, bright, bloom)}});
    return step(glsl::glow_add, picture, spare);
}

}  // namespace tessera
