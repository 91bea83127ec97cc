#ifndef TESSERA_SHADING_MESH_SHARED_H
#define TESSERA_SHADING_MESH_SHARED_H
#include "gpu/shared.h"
SHARED_BEGIN

// Bits of a mesh shader's variant: what a part does not use is compiled out.
const uint mesh_color_texture = 1u;
const uint mesh_emission_texture = 2u;
const uint mesh_cutout = 4u;
const uint mesh_faceted = 8u;
const uint mesh_tinted = 16u;
// The bits from this one up are the fragment shader's own.
const uint mesh_variant_shift = 8u;

struct Instance {
    mat4x3 relative_from_mesh;
    uint object;  // 0 is kept for the sky.
};

struct MaterialParams {
    vec4 color;
    vec3 emission;
    float alpha_cutoff;
    mat3x2 color_uv_transform;
    mat3x2 emission_uv_transform;
    uint unlit;
};

SHARED_END
#endif
