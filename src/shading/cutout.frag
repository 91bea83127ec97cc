// Cuts a material's holes in a pass that writes depth alone.
#version 450
#include "shading/surface.glsl"

void main() { surface_color(); }
