#version 450
#include "pipelines/splat/texels.glsl"
#include "shading/sky.glsl"

layout(binding = 0) uniform Params { SkyParams sky; };
layout(location = 0) out uvec2 lit;

void main() { lit = pack_lit(Lit(sky_color(sky, gl_FragCoord.xy), 0.0, 0.0)); }
