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
    Surface surface = Surface(vec3(0.0), material.unlit != 0u, surface_normal(), tag, surface_emission());
    vec4 color = surface_color();
    surface.albedo = color.rgb;
    Incident light = daylight(shading.shadows, vertex_position, surface);
    add_lamps(light, vertex_position, surface, gl_FragCoord.xy);
    vec3 painted = paint(surface, light, 0.0, no_line);
    pixel = vec4(to_display(hazed_at(haze, painted, vertex_position)), uses(mesh_glass) ? color.a : 1.0);
}
