// Covers the target, and hands the block at binding 0, a RELAYED, to the fragment shader as a flat input at location
// 0. lavapipe reads that several times as fast as a uniform. It may take at most 16 locations, one for each member.
#include "gpu/quad.glsl"

layout(binding = 0) uniform Params { RELAYED given; };
layout(location = 0) flat out RELAYED relayed;

void main() {
    relayed = given;
    gl_Position = covering_corner(gl_VertexIndex);
}
