// Lights each pixel directly: no texels, outlines, bands or haze.
#version 450
#include "forward/forward.shared.h"
#include "shading/color.shared.h"
#include "shading/light.glsl"
#include "shading/surface.glsl"

layout(binding = 4) uniform Params { ForwardParams params; };
layout(binding = 5) uniform sampler2DArray shadow_maps;

layout(location = 0) out vec4 pixel;

void main() {
    vec3 normal = surface_normal();
    vec3 emission = surface_emission();
    vec3 light = illumination(params.light, shadow_maps, int(variant >> mesh_variant_shift), vertex_position, normal);
    vec3 color = surface_albedo() * (material.unlit != 0u ? vec3(1.0) : light) + emission;
    pixel = vec4(display_from_linear(color, params.gamma), 1.0);
}
