// A quad over each tile that holds anything, and a texel beyond: nothing looks up the sky in a stable probe.
#version 450
#include "gpu/quad.glsl"
#include "pipelines/splat/params.shared.h"

layout(binding = texel_light_bindings) uniform Params { LitTilesParams params; };
layout(binding = texel_light_bindings + 1) uniform usampler2D tiles;

void main() {
    int index = gl_VertexIndex / 6;
    ivec2 tile = params.first_tile + ivec2(index % params.columns, index / params.columns);
    bool occupied = texelFetch(tiles, tile, 0).w != 0u;
    vec4 rect = vec4(tile.xyxy * tile_size + gutter + ivec4(-1, -1, tile_size + 1, tile_size + 1));
    gl_Position = quad_corner(occupied ? rect : vec4(0.0), params.stored_size, gl_VertexIndex - 6 * index);
}
