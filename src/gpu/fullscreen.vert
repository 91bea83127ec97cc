#version 450
#include "gpu/quad.glsl"

void main() { gl_Position = covering_corner(gl_VertexIndex); }
