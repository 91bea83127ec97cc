// One atomic for each voxel finds, on each anchor, the nearest and of those the one added last. Where a depth and a
// number do not fit in one word, a second run elects among the voxels at that depth. No thread order can change either.
#version 450
#include "pipelines/trixel/voxels.glsl"

layout(local_size_x = threads_per_job * jobs_per_group) in;

layout(binding = 4, r32ui) uniform uimage2D depths;
layout(binding = 5, r32ui) uniform uimage2D winners;

void anchor(ivec3 corner, int number) {
    ivec3 cube = corner >> params.collapse_bits;
    ivec3 within = corner - (cube << params.collapse_bits);
    ivec2 texel = anchor_texel(grid_position(cube));
    if (any(greaterThanEqual(uvec2(texel), uvec2(params.anchor_count)))) return;

    uint depth =
        uint(cube.x + cube.y + cube.z - params.least_sum << params.residue_bits | within.x + within.y + within.z);
    if ((variant & voxels_elect) == 0u) {
        imageAtomicMax(depths, texel,
                       depth << params.number_bits | ((variant & voxels_numbered) != 0u ? uint(number) : 0u));
    } else if (imageLoad(depths, texel).r == depth) {
        imageAtomicMax(winners, texel, uint(number));
    }
}

void main() {
    int thread = int(gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x);
    int first = thread / threads_per_job * job_size;
    if (first >= params.jobs * job_size) return;
    Job job = job_of(first);
    Placement placement = placement_of(job);
    for (int number = first + (thread & threads_per_job - 1); number < first + job.count; number += threads_per_job) {
        ivec3 corner;
        if (place_voxel(job, placement, number, 1, corner)) anchor(corner, number);
    }
}
