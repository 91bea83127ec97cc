#version 450
#include "pipelines/trixel/canvas.glsl"

layout(binding = 0) uniform Params { VoxelParams params; };

layout(location = 0) flat in ivec4 cube;
layout(location = 1) flat in uvec3 voxel;

layout(location = 0) out vec4 color;
layout(location = 1) out uint id;

void main() {
    ivec2 trixel = ivec2(gl_FragCoord.xy) + params.canvas.corner;
    Crossing hit = cross_box(trixel_ray(trixel), cube.xyz, cube.xyz + params.block);
    if (hit.enter <= hit.leave) discard;
    color = shaded(params.canvas, unpackUnorm4x8(voxel.x), hit.axis, voxel.z);
    id = pack_id(params.canvas, voxel.y, hit.axis) | between_bit;
    gl_FragDepth = pack_depth(hit.enter + trixel.y, cube.w);
}
