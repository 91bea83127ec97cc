#include "present/backdrop.hpp"

#include "present/backdrop.frag.hpp"
#include "present/upscale.hpp"
#include "shading/daylight.hpp"

namespace tessera {

gpu::DrawPass Backdrop::start(gpu::Frame& frame, const FrameInputs& inputs, glm::vec3 forward, glm::vec4 flat,
                              const gpu::ImageRef& picture) {
    constexpr int lines = 240;
    constexpr float horizon = 0.9f;  // Of the way down the picture.
    gpu::DrawPass pass{.color = {.image = picture, .clear = flat}};
    if (!inputs.settings.sky.backdrop || inputs.settings.output.transparent) return pass;

    const auto [size, factor] = choose_enlargement(inputs.size, lines, true);
    const float step = 1.0f / static_cast<float>(size.y);
    const glm::mat3 level = glm::mat3_cast(camera_rotation(std::atan2(-forward.x, -forward.z), 0));
    const glm::mat3 ray_from_pixel({step, 0, 0}, {0, -step, 0},
                                   {-0.5f * step * static_cast<float>(size.x), horizon, -1});
    const glsl::BackdropParams params{sky_params(inputs, level * ray_from_pixel), inputs.settings.output.gamma};
    frame.device().ensure(sky_, {size});
    if (state_.update(Fingerprint::of(params, size))) {
        frame.run(gpu::DrawPass{
            .color = {sky_},
            .draws = {{.program = {.fragment = shaders::backdrop_frag, .variant = sky_variant(inputs.settings)},
                       .bindings = {frame.uniforms(params)}}}});
    }
    pass.draws.push_back(upscaled(frame, sky_, factor));
    return pass;
}

}  // namespace tessera
