// Each dot of a letter is a block of trixels. Every letter has its own grid, so it looks the same wherever it is.
#version 450
#include "present/triangle_grid.shared.h"

layout(location = 0) flat in vec4 box;
layout(location = 1) flat in uvec2 dots;
layout(location = 2) flat in vec4 color;

layout(location = 0) out vec4 pixel;

const vec2 glyph_size = vec2(5, 9);
const vec2 pixels_per_trixel = vec2(2, 1);

void main() {
    vec2 trixel = vec2(trixel_at((gl_FragCoord.xy - box.xy) / pixels_per_trixel));
    vec2 place = floor((trixel + 0.5) * pixels_per_trixel / box.zw * glyph_size);
    int bit = int(place.x + place.y * glyph_size.x);
    if (place.y < 0.0 || place.y >= glyph_size.y || ((bit < 32 ? dots.x : dots.y) >> (bit & 31) & 1u) == 0u) discard;
    pixel = color;
}
