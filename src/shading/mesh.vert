// Places a mesh for a fragment shader that includes surface.glsl.
#version 450
#include "shading/instance.glsl"
#include "shading/lines.shared.h"

layout(constant_id = 0) const uint variant = 0u;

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

// A sprite faces each viewpoint that draws it. Its normal holds the size of its pixels and its reach, and its second
// pair of texture coordinates the corner's place in them.
vec3 sprite_corner(vec3 anchor) {
    float pixel = normal.x * length(relative_from_mesh[1]);
    vec3 back = normalize(viewpoint.viewer.xyz - anchor * viewpoint.viewer.w);
    vec3 right = normalize(vec3(back.z, 0.0, -back.x) + vec3(1e-6, 0.0, 0.0));
    vec3 free = (right * uvs.z + cross(right, back) * uvs.w) * pixel;

    vec2 place = ((viewpoint.clip_from_relative * vec4(anchor, 1.0)).xy + 1.0) * viewpoint.half_size;
    float scale = pixel / max(length(viewpoint.pixel_steps[0]), 1e-20);
    vec2 corner = scale < 0.5 ? uvs.zw * scale : floor(uvs.zw * floor(scale + 0.5) + 0.49);
    vec3 snapped = viewpoint.pixel_steps * (floor(place + 0.49) - place + corner);
    // Not a branch, for which lavapipe would compile the shader anew at each draw.
    return anchor + mix(free, snapped, bvec3(viewpoint.half_size.x > 0.0));
}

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
    if ((variant & mesh_billboard) != 0u) {
        vertex_position = sprite_corner(vertex_position);
        vertex_normal = vec3(0, 1, 0);
        tag |= sprite_tag(normal.y * length(relative_from_mesh[1]));
    }
    gl_Position = viewpoint.clip_from_relative * vec4(vertex_position, 1.0);
}
