#version 450
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(constant_id = 0) const uint by_plane = 1u;

layout(binding = 0) uniform Params { EdgeMaskParams params; };
layout(binding = 1) uniform sampler2DArray nearnesses;

layout(location = 0) out uvec2 facet;

float nearness_at(ivec2 offset) {
    return texelFetch(nearnesses, ivec3(ivec2(gl_FragCoord.xy) + params.corner + offset, params.face.layer), 0).r;
}

// Every vec4 here has one value a side: -X, -Y, +X, +Y.
vec4 ring(int radius) {
    return vec4(nearness_at(ivec2(-radius, 0)), nearness_at(ivec2(0, -radius)), nearness_at(ivec2(radius, 0)),
                nearness_at(ivec2(0, radius)));
}

// Across an unbroken surface, flat, curved or creased, each step lies between the one before and the one after.
bvec4 joined_by_plane(float here, vec4 next) {
    vec4 before = here - next.zwxy;
    vec4 after = ring(2) - next;
    vec4 step = next - here;
    return lessThanEqual(abs(step - clamp(step, min(before, after), max(before, after))), vec4(params.tolerance));
}

// The published rule, which measures distance from the near plane.
bvec4 joined_by_distance(float here, vec4 next) {
    vec4 near = vec4(1.0 / here - 1.0);
    vec4 beside = 1.0 / next - 1.0;
    return lessThan(abs(near - beside), params.tolerance * max(near, beside));
}

bool is_thin(float here, vec4 next) {
    vec4 behind = vec4(here * (1.0 - 16.0 / params.face.size));
    vec4 open = vec4(lessThan(next, behind));
    return dot(open, max(open, vec4(lessThan(ring(2), behind))).zwxy) > 0.0;
}

void main() {
    float here = nearness_at(ivec2(0));
    vec4 next = ring(1);
    uvec4 joined = uvec4(by_plane != 0u ? joined_by_plane(here, next) : joined_by_distance(here, next)) &
                   uvec4(greaterThan(next, vec4(params.face.sky_nearness)));
    // Across a silhouette the quad stays parallel to the face, which keeps its outline chunky.
    vec2 slope = by_plane != 0u ? 0.5 * (next.zw - next.xy) * vec2(joined.xy & joined.zw) : vec2(0.0);
    uint sides = joined.x | joined.y << 1 | joined.z << 2 | joined.w << 3;
    if (sides != all_joined && is_thin(here, next)) sides |= thin_bit;
    facet = here > params.face.sky_nearness ? pack_facet(Facet(here, slope, sides)) : uvec2(0);
}
