#include "present/text.hpp"

#include "present/font.hpp"
#include "present/text.frag.hpp"
#include "present/text.vert.hpp"
#include "present/text_layout.hpp"

namespace tessera {
namespace {

using Type = gpu::Attribute::Type;

struct Letter {
    glm::vec2 corner;  // Pixels.
    glm::vec2 size;
    glm::uvec2 dots;
    Pixel color;
};

constexpr std::array<gpu::Attribute, 3> attributes{{{Type::vec4, offsetof(Letter, corner)},
                                                    {Type::uvec2, offsetof(Letter, dots)},
                                                    {Type::unorm8x4, offsetof(Letter, color)}}};
constexpr std::array<gpu::Stream, 1> streams{{{sizeof(Letter), attributes, true}}};

}  // namespace

void draw_text(gpu::Frame& frame, const PlacedThings& placed, const Palette& palette,
               const glm::dmat4& output_from_world, const gpu::ImageRef& output) {
    const glm::vec2 size = gpu::spec_of(output).size;
    std::vector<Letter> letters;
    for (const auto& [stamp, node] : placed.nodes) {
        if (!node.text) continue;
        const Text& text = *node.text;
        const glm::dvec4 place = text.screen ? glm::dvec4(*text.screen * size, 0, 1)
                                             : output_from_world * glm::dvec4(node.world_from_node[3]);
        if (place.z < 0) continue;
        const glm::vec2 origin = glm::vec2(glm::floor(glm::dvec2(place) / place.w + 0.5)) + glm::vec2(text.offset);
        const Pixel color = in_palette(palette, text.color);
        const auto dot = static_cast<float>(2 * text.size);
        for (const auto& [letter, corner] : lay_out(text)) {
            const std::uint64_t dots = glyph_dots(letter);
            letters.push_back(
                {origin + glm::vec2(corner) * dot, glm::vec2(glyph_size) * dot, {dots, dots >> 32}, color});
        }
    }
    if (letters.empty()) return;
    frame.run(
        gpu::DrawPass{.color = {output},
                      .draws = {{.program = {.vertex = shaders::text_vert,
                                             .fragment = shaders::text_frag,
                                             .streams = streams,
                                             .blend = true},
                                 .bindings = {frame.uniforms(size).used_by(gpu::Binding::Users::vertex)},
                                 .vertices = {frame.stream(std::as_bytes(std::span(letters)))},
                                 .runs = {{.count = 6, .instances = static_cast<std::uint32_t>(letters.size())}}}}});
}

}  // namespace tessera
