// A rectangle round each voxel that lies between the grid's points.
#version 450
#include "gpu/quad.glsl"
#include "pipelines/trixel/voxels.glsl"

layout(location = 0) flat out ivec4 cube;   // Its least corner, and its rank.
layout(location = 1) flat out uvec3 voxel;  // Its colour, number and lines.

void main() {
    int number = gl_VertexIndex / 6;
    Job job = job_of(number);
    ivec3 corner;
    bool present = place_voxel(job, placement_of(job), number, params.divisions, corner);
    cube = ivec4(corner * (params.block / params.divisions), job.rank);
    voxel = uvec3(fetch_voxel(job, number).w, number, job.lines);
    vec2 center = vec2(grid_position(cube.xyz) - params.canvas.corner);
    vec4 rect = center.xyxy + vec4(-1, -2, 1, 2) * (present ? float(params.block) : 0.0);
    gl_Position = quad_corner(rect, vec2(params.canvas.size), gl_VertexIndex - 6 * number);
}
