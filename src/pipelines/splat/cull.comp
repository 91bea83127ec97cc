// Writes one draw command for each tile, empty if the camera cannot see the tile's texels.
#version 450
#include "gpu/indirect.glsl"
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) uniform Params { SplatParams params; };
layout(binding = 1) uniform usampler2D tiles;
layout(binding = 2) writeonly buffer Commands { DrawCommand commands[]; };

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index >= params.tiles.x * params.tiles.y) return;
    ivec2 tile = params.first_tile + ivec2(index % params.tiles.x, index / params.tiles.x);
    uvec4 summary = texelFetch(tiles, tile, 0);

    // The tile is a box in (texel, 1, nearness), with a margin for widened quads.
    vec2 range = uintBitsToFloat(summary.yz);
    vec4 center = vec4((vec2(tile) + 0.5) * tile_size, 1.0, 0.5 * (range.x + range.y));
    vec4 half_size = vec4(vec2(tile_size / 2 + 2), 0.0, 0.55 * (range.y - range.x));
    mat4 rows = transpose(params.clip_from_texel);
    bool visible = summary.x > 0u;
    [[unroll]] for (int side = 0; side < 4; ++side) {
        vec4 plane = rows[3] + ((side & 1) == 0 ? rows[side >> 1] : -rows[side >> 1]);
        visible = visible && dot(plane, center) + dot(abs(plane), half_size) >= 0.0;
    }
    commands[index] = DrawCommand(6u * summary.x, uint(visible), 0u, first_vertex_of(tile), 0u);
}
