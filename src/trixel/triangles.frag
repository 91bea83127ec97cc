// Shows each texel of the canvas as its triangle.
#version 450
#include "trixel/params.shared.h"

layout(binding = 0) uniform Params { TrianglesParams params; };
layout(binding = 1) uniform sampler2D colors;

layout(location = 0) out vec4 pixel;

void main() {
    ivec2 texel = texel_under(params, gl_FragCoord.xy);
    ivec2 drawn = clamp(texel, params.drawn.xy, params.drawn.zw);
    vec4 color = texelFetch(colors, drawn, 0);
    pixel = drawn == texel && color.a > 0.0 ? color : params.background;
}
