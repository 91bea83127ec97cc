// One atomic for each voxel. The first run finds each anchor's nearest depth; the second elects, among the voxels at
// that depth, the one added last. Neither depends on the order in which threads run.
#version 450
#include "trixel/voxels.glsl"

layout(local_size_x = job_size) in;

layout(binding = 4, r32ui) uniform uimage2D depths;
layout(binding = 5, r32ui) uniform uimage2D winners;

void main() {
    int number = int(gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * job_size);
    ivec3 corner;
    if (number >= params.jobs * job_size || !place_voxel(job_of(number), number, 1, corner)) return;

    ivec3 cube = corner >> params.collapse_bits;
    ivec3 within = corner - (cube << params.collapse_bits);
    ivec2 texel = anchor_texel(grid_position(cube));
    if (any(greaterThanEqual(uvec2(texel), uvec2(params.anchor_count)))) return;

    uint depth = uint(cube.x + cube.y + cube.z + zero_anchor << residue_bits | within.x + within.y + within.z);
    if ((variant & voxels_elect) == 0u) {
        imageAtomicMax(depths, texel, depth);
    } else if (imageLoad(depths, texel).r == depth) {
        imageAtomicMax(winners, texel, uint(number));
    }
}
