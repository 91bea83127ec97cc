#version 450
#include "trixel/seen.glsl"

layout(binding = 8) uniform usamplerBuffer owners;  // Ascending: the first id of a run, and its object.
layout(location = 0) out uvec4 surface;

void main() {
    ivec2 texel = texel_under(params.picture, gl_FragCoord.xy);
    if (depth_at(texel) == 0.0) discard;
    uint id = texelFetch(ids, texel, 0).r >> face_bits;
    int run = 0;
    for (int count = textureSize(owners); count > 1; count -= count / 2) {
        if (texelFetch(owners, run + count / 2).x <= id) run += count / 2;
    }
    vec3 normal = normalize(params.world_from_cubes * normal_at(texel));
    surface = pack_surface(Surface(vec3(0.0), false, normal, texelFetch(owners, run).y, vec3(0.0)));
    gl_FragDepth = pixel_depth(texel);
}
