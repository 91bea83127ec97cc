// Enlarges a picture's surfaces as upscale.frag does its colours.
#version 450
#include "shading/lines.shared.h"

layout(binding = 0) uniform Params {
    vec2 picture_from_output;
    vec2 overhang;
};
layout(binding = 1) uniform usampler2D gbuffer;
layout(binding = 2) uniform sampler2D depths;

layout(location = 0) out uvec4 surface;  // Id, normal and depth.

void main() {
    ivec2 texel = ivec2((gl_FragCoord.xy + overhang) * picture_from_output);
    uvec4 bits = texelFetch(gbuffer, texel, 0);
    gl_FragDepth = texelFetch(depths, texel, 0).r;
    surface = uvec4(bits.z & object_mask, bits.y, floatBitsToUint(gl_FragDepth), 0u);
}
