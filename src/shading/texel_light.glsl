// Lights a texel of a G-buffer. The including shader's own bindings start at texel_light_bindings.
layout(constant_id = 0) const uint variant = 0u;
#define SHADE_VARIANT variant
#define SHADE_BINDING 0
#include "shading/shade.glsl"

layout(binding = 4) uniform Space { TexelSpace space; };
layout(binding = 5) uniform usampler2DArray gbuffer;
layout(binding = 6) uniform sampler2DArray nearnesses;
layout(binding = 7) uniform usampler2D all_lines;

struct LitTexel {
    bool sky;
    vec3 color;
    vec3 point;
    float nearness;
    float eroded_nearness;
};

LitTexel light_texel(ivec2 texel) {
    Lines lines = unpack_lines(texelFetch(all_lines, texel, 0).r);
    texel += lines.borrowed;
    Surface surface = unpack_surface(texelFetch(gbuffer, ivec3(texel, space.layer), 0));
    float nearness = texelFetch(nearnesses, ivec3(texel, space.layer), 0).r;
    vec3 point = point_of(space, texel, nearness).xyz;
    Incident light = daylight(shading.shadows, point, surface);
    add_lamps(light, point, surface, vec2(texel));
    return LitTexel(surface.tag == 0u, paint(surface, light, lines.occlusion, lines.line), point, nearness,
                    lines.eroded_nearness);
}
