#version 450
#include "shading/air.shared.h"
#include "shading/texel_light.glsl"

layout(binding = texel_light_bindings) uniform Params { ParallelHaze haze; };
layout(location = 0) out vec4 pixel;

void main() {
    LitTexel texel = light_texel(ivec2(gl_FragCoord.xy));
    pixel = texel.sky ? vec4(0.0) : vec4(to_display(hazed_at(haze, clamp(texel.color, 0.0, 1.0), texel.point)), 1.0);
}
