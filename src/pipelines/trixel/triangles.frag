// Shows each texel of the canvas as its triangle.
#version 450
#include "pipelines/trixel/params.shared.h"

layout(constant_id = 0) const uint flat_background = 0u;  // Writing it is quicker than discarding.
layout(location = 0) flat in PlainTrianglesParams params;
layout(binding = 1) uniform sampler2D colors;

layout(location = 0) out vec4 pixel;

void main() {
    ivec2 texel = texel_under(params.picture, gl_FragCoord.xy);
    ivec2 drawn = clamp(texel, params.picture.drawn.xy, params.picture.drawn.zw);
    vec4 color = texelFetch(colors, drawn, 0);
    bool covered = drawn == texel && color.a > 0.0;
    if (flat_background == 0u && !covered) discard;
    pixel = covered ? vec4(color.rgb, 1.0) : params.background;
}
