// Covers the target, and hands the block at binding 0, a FLAT_UNIFORMS, to the fragment shader as a flat input at
// location 0. lavapipe reads that several times as fast as a uniform. It may take at most 16 locations, one for each
// member.
#include "gpu/quad.glsl"

layout(binding = 0) uniform Params { FLAT_UNIFORMS given; };
layout(location = 0) flat out FLAT_UNIFORMS flat_copy;

void main() {
    flat_copy = given;
    gl_Position = covering_corner(gl_VertexIndex);
}
