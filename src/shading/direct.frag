// Lights each pixel of a mesh directly, with no outlines or occlusion: for glass, and for forward mode.
#version 450
#include "shading/air.shared.h"
#include "shading/surface.glsl"
#define SHADE_VARIANT (variant >> mesh_variant_shift)
#define SHADE_BINDING 4
#include "shading/shade.glsl"

layout(binding = 8) uniform Params { ParallelHaze haze; };
layout(location = 0) out vec4 pixel;

void main() {
    vec3 normal = surface_normal();
    vec3 emission = surface_emission();
    vec4 color = surface_color();
    Incident light = daylight(shading.shadows, vertex_position, normal);
    add_lamps(light, vertex_position, normal, gl_FragCoord.xy);
    vec3 painted = paint(Surface(color.rgb, material.unlit != 0u, normal, tag, emission), light, 0.0, no_line);
    pixel = vec4(to_display(hazed_at(haze, painted, vertex_position)), uses(mesh_glass) ? color.a : 1.0);
}
