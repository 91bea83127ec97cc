#version 450

layout(binding = 0) uniform Params { ivec3 stored_from_picture; };
layout(binding = 1) uniform usampler2DArray gbuffer;
layout(binding = 2) uniform sampler2DArray nearnesses;
layout(location = 0) out uvec4 surface;

void main() {
    ivec3 texel = ivec3(gl_FragCoord.xy, 0) + stored_from_picture;
    surface = texelFetch(gbuffer, texel, 0);
    gl_FragDepth = texelFetch(nearnesses, texel, 0).r;
}
