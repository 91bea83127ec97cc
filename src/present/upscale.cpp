#include "present/upscale.hpp"

#include <algorithm>

#include "present/upscale.frag.hpp"

namespace tessera {

Enlargement choose_enlargement(glm::ivec2 output_size, int lines, bool whole) {
    if (whole) {
        const int factor = std::max(1, (2 * output_size.y + lines) / (2 * lines));
        return {(output_size + factor - 1) / factor, glm::vec2(static_cast<float>(factor))};
    }
    const glm::ivec2 size((std::int64_t{lines} * output_size.x + output_size.y - 1) / output_size.y, lines);
    return {size, glm::vec2(output_size) / glm::vec2(size)};
}

gpu::Draw upscaled(gpu::Frame& frame, const gpu::ImageRef& picture, glm::vec2 factor, glm::ivec2 overhang) {
    return {.program = {.fragment = shaders::upscale_frag},
            .bindings = {frame.uniforms(glm::vec4(1.0f / factor, overhang)), gpu::sampled(picture)}};
}

}  // namespace tessera
