// Places a mesh for a pass that writes depth alone.
#version 450
#include "shading/instance.glsl"

layout(location = 4) in vec3 position;

void main() { gl_Position = viewpoint.clip_from_relative * vec4(relative_from_mesh * vec4(position, 1.0), 1.0); }
