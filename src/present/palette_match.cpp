#include "present/palette_match.hpp"

#include <bit>

#include "look/colors.hpp"
#include "present/palette.frag.hpp"
#include "present/palette.shared.h"
#include "present/palette_table.frag.hpp"

namespace tessera {

gpu::Draw PaletteMatch::draw(gpu::Frame& frame, const Settings::Palettes& palette, const Pattern& pattern,
                             const gpu::ImageRef& picture) {
    // The shader is compiled for a number of colours. Repeating some leaves only a few such numbers.
    const auto count = static_cast<std::uint32_t>(std::bit_ceil(std::max<std::size_t>(palette.colors.size(), 16)));
    glsl::PaletteTableParams params{.dither = palette.dither};
    for (std::size_t index = 0; index < count; ++index) {
        const Pixel color = palette.colors[index % palette.colors.size()];
        params.entries[index] = {to_oklab(color), to_hex({color.b, color.g, color.r})};
    }
    if (state_.update(Fingerprint::of(params))) {
        frame.device().ensure(table_, {glm::ivec2(glsl::palette_table_size), gpu::Format::rg32ui});
        frame.run(gpu::DrawPass{.color = {table_},
                                .draws = {{.program = {.fragment = shaders::palette_table_frag, .variant = count},
                                           .bindings = {frame.uniforms(params)}}}});
    }
    return {.program = {.fragment = shaders::palette_frag, .variant = pattern.texels ? 1U : 0U},
            .bindings = {frame.uniforms(pattern.offset), gpu::sampled(picture), gpu::sampled(table_),
                         gpu::sampled(pattern.texels ? pattern.texels : table_)}};
}

Pixel in_palette(const Palette& palette, Pixel color) {
    if (!palette.empty()) color.a = color.a < 128 ? 0 : 255;
    return nearest_color(palette, color);
}

}  // namespace tessera
