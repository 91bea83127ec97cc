#version 450
#include "gpu/table.glsl"
#include "pipelines/trixel/seen.glsl"

TABLE(8, owners);  // Ascending: the first id of a run, and its object.
layout(location = 0) out uvec4 surface;

void main() {
    ivec2 texel = texel_under(params.picture, gl_FragCoord.xy);
    if (depth_at(texel) == 0.0) discard;
    uint id = texelFetch(ids, texel, 0).r >> face_bits;
    int run = 0;
    for (int count = table_size(owners); count > 1; count -= count / 2) {
        if (table_entry(owners, run + count / 2).x <= id) run += count / 2;
    }
    vec3 normal = normalize(params.world_from_cubes * normal_at(texel));
    surface = pack_surface(Surface(vec3(0.0), false, normal, table_entry(owners, run).y, vec3(0.0)));
    gl_FragDepth = pixel_depth(texel);
}
