// Each trixel looks at the three anchors whose cubes cover it, so a voxel on the grid costs the same at any zoom.
#version 450
#define PARAMS_ARE_FLAT
#include "pipelines/trixel/voxels.glsl"

layout(binding = 4) uniform usampler2D depths;
layout(binding = 5) uniform usampler2D winners;

layout(location = 0) out vec4 color;
layout(location = 1) out uint id;

void main() {
    ivec2 trixel = ivec2(gl_FragCoord.xy) + params.canvas.corner;
    ivec2 coarse = trixel_at(trixel_center(trixel) / float(params.block));

    uint depth = 0u;
    ivec2 anchor = ivec2(0);
    [[unroll]] for (int row = -1; row <= 1; ++row) {
        ivec2 candidate = coarse + ivec2((coarse.x + coarse.y + row) & 1, row);
        uint found = texelFetch(depths, anchor_texel(candidate), 0).r;
        anchor = found > depth ? candidate : anchor;
        depth = max(depth, found);
    }
    if (depth == 0u) discard;

    int z =
        int(round(float(int(depth >> params.residue_bits + params.number_bits) + params.least_sum - anchor.y) / 3.0));
    ivec3 cube = ivec3(ivec2(anchor.y - anchor.x, anchor.y + anchor.x) >> 1, 0) + z;
    Crossing hit = cross_box(trixel_ray(trixel), cube * params.block, (cube + 1) * params.block);

    int number = int((variant & voxels_numbered) != 0u ? depth & (1u << params.number_bits) - 1u
                                                       : texelFetch(winners, anchor_texel(anchor), 0).r);
    Job job = job_of(number);
    color = shaded(params.canvas, unpackUnorm4x8(fetch_voxel(job, number).w), hit.axis, job.lines);
    id = pack_id(params.canvas, uint(number), hit.axis);
    gl_FragDepth = pack_depth(hit.enter + trixel.y, job.rank);
}
