#version 450
#include "shading/gbuffer.glsl"

layout(binding = 0) uniform usampler2D gbuffer;
layout(location = 0) out vec4 pixel;

void main() {
    Surface surface = unpack_surface(texelFetch(gbuffer, ivec2(gl_FragCoord.xy), 0));
    pixel = surface.tag != 0u ? vec4(surface.normal * 0.5 + 0.5, 1.0) : vec4(0.0);
}
