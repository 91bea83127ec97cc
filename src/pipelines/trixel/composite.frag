#version 450
#include "pipelines/trixel/canvas.glsl"

layout(binding = 0) uniform Params { CompositeParams params; };
layout(binding = 1) uniform sampler2D child_colors;
layout(binding = 2) uniform usampler2D child_ids;
layout(binding = 3) uniform sampler2D child_depths;

layout(location = 0) out vec4 color;
layout(location = 1) out uint id;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) + params.child_from_parent;
    float depth = texelFetch(child_depths, texel, 0).r;
    if (depth == 0.0) discard;
    color = texelFetch(child_colors, texel, 0);
    id = texelFetch(child_ids, texel, 0).r;
    gl_FragDepth = pack_depth(nearness_of(depth) + params.nearness, top_rank);
}
