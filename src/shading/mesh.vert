// Places a mesh for a fragment shader that includes surface.glsl.
#version 450
#include "shading/instance.glsl"

layout(location = 4) in uint instance_tag;
layout(location = 5) in vec3 position;
layout(location = 6) in vec3 normal;
layout(location = 7) in vec4 uvs;
layout(location = 8) in vec4 color;

layout(location = 0) out vec3 vertex_position;
layout(location = 1) out vec3 vertex_normal;
layout(location = 2) out vec4 vertex_uvs;
layout(location = 3) out vec4 vertex_color;
layout(location = 4) flat out uint tag;

void main() {
    // The cofactors are the inverse transpose but for a factor, of which only the sign matters.
    mat3 m = mat3(relative_from_mesh);
    m /= length(m[0]) + length(m[1]) + length(m[2]);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    vertex_normal = cofactors * normal * (dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
    vertex_position = relative_from_mesh * vec4(position, 1.0);
    vertex_uvs = uvs;
    vertex_color = color;
    tag = instance_tag;
    gl_Position = clip_from_relative * vec4(vertex_position, 1.0);
}
