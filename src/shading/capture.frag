#version 450
#include "shading/gbuffer.glsl"
#include "shading/surface.glsl"

layout(location = 0) out uvec4 texel;

void main() {
    vec3 normal = surface_normal();
    vec3 emission = surface_emission();
    texel = pack_surface(Surface(surface_color().rgb, material.unlit != 0u, normal, tag, emission));
}
