#version 450
#include "shading/light.glsl"
#include "splat/params.shared.h"
#include "splat/texels.glsl"

layout(constant_id = 0) const uint variant = 0u;

layout(binding = 0) uniform Params { LightingParams params; };
layout(binding = 1) uniform usampler2DArray gbuffer;
layout(binding = 2) uniform sampler2DArray nearnesses;
layout(binding = 3) uniform sampler2DArray shadow_maps;

layout(location = 0) out uvec2 lit;

const ivec3 sides[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};

void main() {
    ivec3 address = ivec3(gl_FragCoord.xy, params.face.layer);
    Surface surface = unpack_surface(texelFetch(gbuffer, address, 0));
    float nearness = texelFetch(nearnesses, address, 0).r;
    vec3 point =
        params.world_from_face * point_at(gl_FragCoord.xy - gutter, params.face.size, nearness, params.face.near_clip);

    // The first neighbour with a verdict decides the outline.
    float shift = 0.0;
    float eroded = nearness;
    [[unroll]] for (int side = 0; side < 4; ++side) {
        float beside = texelFetch(nearnesses, address + sides[side], 0).r;
        eroded = min(eroded, beside);
        if ((variant & lighting_outlines) != 0u && shift == 0.0) {
            Surface other = unpack_surface(texelFetch(gbuffer, address + sides[side], 0));
            shift = outline_shift(params.outline, OutlineSample(surface.object, nearness, surface.normal),
                                  OutlineSample(other.object, beside, other.normal), point);
        }
    }

    vec3 light =
        illumination(params.light, shadow_maps, int(variant & (lighting_outlines - 1u)), point, surface.normal);
    vec3 color = lit_color(surface, light);
    if (surface.object == 0u) {
        color = sky_color(params.air, normalize(point).y);
        shift = nearness = eroded = 0.0;
    }
    lit = pack_lit(Lit(posterize(params.posterize, color, shift), nearness, eroded));
}
