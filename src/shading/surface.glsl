// A mesh fragment's material, before any light. The including shader's own bindings start at 4.
#include "shading/mesh.shared.h"

layout(constant_id = 0) const uint variant = 0u;

layout(binding = 1) uniform Material { MaterialParams material; };
layout(binding = 2) uniform sampler2D color_texture;
layout(binding = 3) uniform sampler2D emission_texture;

layout(location = 0) in vec3 vertex_position;  // Relative to the viewpoint.
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_uvs;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) flat in uint tag;

bool uses(uint feature) { return (variant & feature) != 0u; }

#ifdef SURFACE_SAMPLED_ASIDE
// The material is read at another point of the triangle's plane, and over another area than the pixel's.
vec2 aside_offset;
mat2 aside_footprint;

// All three are in pixels.
void sample_aside(vec2 offset, vec2 side, vec2 other_side) {
    aside_offset = offset;
    aside_footprint = mat2(side, other_side);
}

#define AT_SAMPLE(value) (value + dFdx(value) * aside_offset.x + dFdy(value) * aside_offset.y)
vec4 read(sampler2D image, vec2 uv) {
    if (uses(mesh_billboard)) return textureLod(image, AT_SAMPLE(uv), 0.0);
    mat2 gradients = mat2(dFdx(uv), dFdy(uv)) * aside_footprint;
    return textureGrad(image, AT_SAMPLE(uv), gradients[0], gradients[1]);
}
#else
#define AT_SAMPLE(value) value
vec4 read(sampler2D image, vec2 uv) { return texture(image, uv); }
#endif

// Gives false where the material is cut away, or where glass is solid.
bool read_color(out vec4 color) {
    color = material.color;
    if (uses(mesh_tinted)) color *= AT_SAMPLE(vertex_color);
    if (uses(mesh_color_texture)) color *= read(color_texture, material.color_uv_transform * vec3(vertex_uvs.xy, 1.0));
    if (uses(mesh_swapped)) color.rgb = swap_colors(material.swaps, color.rgb);
    if (uses(mesh_glass)) return color.a < material.alpha_cutoff && color.a >= 1.0 / 255.0;
    return !uses(mesh_cutout) || color.a >= material.alpha_cutoff;
}

// Discards where there is none, so call it after anything else that needs derivatives.
vec4 surface_color() {
    vec4 color;
    if (!read_color(color)) discard;
    return color;
}

vec3 surface_emission() {
    if (!uses(mesh_emission_texture)) return material.emission;
    return material.emission * read(emission_texture, material.emission_uv_transform * vec3(vertex_uvs.zw, 1.0)).rgb;
}

// In world space, on the side that is seen.
vec3 surface_normal() {
    if (uses(mesh_faceted)) {
        vec3 normal = cross(normalize(dFdx(vertex_position)), normalize(dFdy(vertex_position)));
        return normalize(normal * material.facing);
    }
    vec3 normal = AT_SAMPLE(vertex_normal);
    return normal *
           (inversesqrt(max(dot(normal, normal), 1e-30)) * (gl_FrontFacing || uses(mesh_billboard) ? 1.0 : -1.0));
}
