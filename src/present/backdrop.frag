#version 450
#include "shading/sky.glsl"

layout(binding = 0) uniform Params { BackdropParams params; };
layout(location = 0) out vec4 pixel;

void main() { pixel = vec4(display_from_linear(sky_color(params.sky, gl_FragCoord.xy), params.gamma), 1.0); }
