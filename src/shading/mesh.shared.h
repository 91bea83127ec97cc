#ifndef TESSERA_SHADING_MESH_SHARED_H
#define TESSERA_SHADING_MESH_SHARED_H
#include "look/color.shared.h"
SHARED_BEGIN

// Bits of a mesh shader's variant: what an item does not use is compiled out.
const uint mesh_color_texture = 1u;
const uint mesh_emission_texture = 2u;
const uint mesh_cutout = 4u;
const uint mesh_faceted = 8u;
const uint mesh_tinted = 16u;
const uint mesh_swapped = 32u;
const uint mesh_glass = 64u;
const uint mesh_billboard = 128u;
// The bits from this one up are the fragment shader's own.
const uint mesh_variant_shift = 8u;

struct ViewpointParams {
    mat4 clip_from_relative;
    vec4 viewer;         // In homogeneous form: a place, or for a parallel viewpoint a direction.
    mat2x3 pixel_steps;  // If sprites keep to whole pixels: one to the right and one down; otherwise zero.
    vec2 half_size;      // In those pixels.
};

struct Instance {
    mat4x3 relative_from_mesh;
    uint tag;  // As in lines.shared.h.
};

struct MaterialParams {
    vec4 color;
    vec3 emission;
    float alpha_cutoff;
    mat3x2 color_uv_transform;
    mat3x2 emission_uv_transform;
    uint unlit;
    float facing;  // The sign that turns a cross product of screen steps towards the viewer.
    Swaps swaps;
};

SHARED_END
#endif
