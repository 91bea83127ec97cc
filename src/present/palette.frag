#version 450
#include "gpu/dither.glsl"
#include "present/palette.shared.h"

layout(constant_id = 0) const uint by_texel = 0u;
layout(binding = 0) uniform Params { ivec2 offset; };
layout(binding = 1) uniform sampler2D picture;
layout(binding = 2) uniform usampler2D table;
layout(binding = 3) uniform usampler2D texels;
layout(location = 0) out vec4 pixel;

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(picture, place, 0);
    uvec2 choice = texelFetch(table, palette_cell(ivec3(color.rgb * 255.0 + 0.5)), 0).xy;
    if (by_texel != 0u) place = ivec2(texelFetch(texels, place, 0).rr >> uvec2(0, 12));
    bool other = bayer(place + offset) + 1.0 / 32.0 < float(choice.y >> 24) / 255.0;
    pixel = color.a > 0.0 ? vec4(unpackUnorm4x8(other ? choice.y : choice.x).rgb, color.a) : vec4(0.0);
}
