// How a captured surface, and its lines, are packed.
#ifndef TESSERA_SHADING_GBUFFER_GLSL
#define TESSERA_SHADING_GBUFFER_GLSL
#include "look/color.shared.h"
#include "shading/directions.shared.h"
#include "shading/lines.shared.h"

// All zeros is the sky.
struct Surface {
    vec3 albedo;
    bool unlit;
    vec3 normal;  // World space.
    uint tag;
    vec3 emission;
};

uvec4 pack_surface(Surface surface) {
    return uvec4(pack_color(surface.albedo) | uint(surface.unlit) << 31, pack_normal(surface.normal), surface.tag,
                 pack_color(surface.emission));
}

Surface unpack_surface(uvec4 bits) {
    return Surface(unpack_color(bits.x), bits.x >> 31 != 0u, unpack_normal(bits.y), bits.z, unpack_color(bits.w));
}

struct Lines {
    uint line;
    float occlusion;
    ivec2 borrowed;         // For an outer line outside its shape: the step to the texel whose surface it takes.
    float eroded_nearness;  // The least among the texel and its four neighbours, rounded away from the viewer.
};

uint pack_lines(Lines lines) {
    return lines.line | uint(lines.borrowed.x + 1 | lines.borrowed.y + 1 << 2) << 4 |
           uint(lines.occlusion * 255.0 + 0.5) << 8 | floatBitsToUint(lines.eroded_nearness) & 0xffff0000u;
}

Lines unpack_lines(uint bits) {
    return Lines(bits & 15u, float(bits >> 8 & 255u) / 255.0, (ivec2(bits >> 4, bits >> 6) & 3) - 1,
                 uintBitsToFloat(bits & 0xffff0000u));
}

const ivec2 sides[4] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

// W is the texel's width.
vec4 point_of(TexelSpace space, ivec2 texel, float nearness) {
    vec4 point = space.relative_from_texel * vec4(vec2(texel) + 0.5, 1.0, nearness);
    return vec4(point.xyz, length(space.relative_from_texel[0].xyz)) / point.w;
}

vec3 sight_of(TexelSpace space, vec3 point) {
    return point * space.relative_from_texel[3].w - space.relative_from_texel[3].xyz;
}

#endif
