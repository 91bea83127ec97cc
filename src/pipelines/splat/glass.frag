// Glass is in no probe, but it is shaded at the centres of the probes' texels.
#version 450
#define SURFACE_SAMPLED_ASIDE
#include "shading/surface.glsl"
#define SHADE_VARIANT (variant >> mesh_variant_shift)
#define SHADE_BINDING 5
#include "shading/shade.glsl"
// This comes early because lavapipe 22.3 crashes if a branch reads a uniform block after a shader's third.
#define PROBES_BINDING 4
#define NEST_VARIANT (SHADE_VARIANT >> shade_variant_bits)
#include "pipelines/splat/in_texels.glsl"

layout(binding = 9) uniform Hidden { HiddenParams solid; };
layout(binding = 10) uniform usampler2D addresses;
layout(binding = 11) uniform usampler2D hidden_surfaces;
layout(binding = 12) uniform sampler2DArray nearnesses;
layout(location = 0) out vec4 pixel;

// Quads are drawn nearer than they are, so the depth test cannot tell a pane from its frame. This compares the two
// along the ray of the texel that the pixel shows.
bool is_behind_solid(vec3 normal) {
    uint address = texelFetch(addresses, ivec2(gl_FragCoord.xy), 0).r;
    ivec3 texel = unpack_address(address);
    LayerUse layer = solid.layers[texel.z];
    ProbeParams probe = solid.probes[layer.probe];
    vec3 ray = probe.axes * (face_axes(layer.side) * ray_through(vec2(texel.xy - gutter) + 0.5, params.size));
    float depth = (address & hidden_bit) != 0u ? hidden_distance(texelFetch(hidden_surfaces, ivec2(gl_FragCoord.xy), 0))
                                               : probe.near_clip / texelFetch(nearnesses, texel, 0).r;
    vec3 point = probe.origin + ray * depth;
    float in_front = dot(point - vertex_position, normal) * -sign(dot(vertex_position, normal));
    return address != 0u && in_front > 0.2 * depth / params.size;
}

void main() {
    Meeting at = meet_texel();
    Surface surface = Surface(vec3(0.0), material.unlit != 0u, surface_normal(), tag, surface_emission());
    vec4 color = surface_color();
    surface.albedo = color.rgb;
    if (is_behind_solid(at.normal)) discard;

    vec3 point = at.probe.origin + at.ray * at.met;
    Incident light = daylight(shading.shadows, point, surface);
    add_lamps(light, point, surface, gl_FragCoord.xy);
    pixel = vec4(to_display(hazed(solid.haze, paint(surface, light, 0.0, no_line), length(point))), color.a);
}
