// Everything here is worked out from the surface and the probe, never from the camera, and so holds still.
#version 450
#define SURFACE_SAMPLED_ASIDE
#include "shading/surface.glsl"
#include "splat/dither.glsl"
#include "splat/params.shared.h"
#include "splat/texels.glsl"

layout(binding = 4) uniform Params { FillParams params; };
layout(binding = 5) uniform sampler2DArray nearnesses;

layout(location = 0) out uint address;
layout(location = 1) out uvec4 hidden;

const int levels = int(variant >> mesh_variant_shift);
// Distances that differ by less than this many texels' widths are those of one surface.
const float same_surface = 4.0;
// A ray that grazes a surface meets its plane far off. It is held within a slab or two of the fragment's distance.
const float slabs_per_octave = 4.0;

ProbeParams owner_of(ProbeParams nest[most_levels]) {
    ProbeParams owner = nest[0];
    [[unroll]] for (int level = 1; level < levels; ++level) {
        vec3 offset = vertex_position - nest[level].origin;
        if (dot(offset, offset) > nest[level].handover * nest[level].handover) owner = nest[level];
    }
    return owner;
}

float seen_at(ProbeParams probe, ivec3 stored) { return probe.near_clip / texelFetch(nearnesses, stored, 0).r; }

// A surface's rim can lie in a texel whose centre misses it. Left out, it would be a crack between the last texel and
// the side that the probe cannot see. This is the step to the nearer neighbour that saw the surface, or zero.
ivec2 step_to_surface(ProbeParams probe, ivec3 stored, vec2 off_center, float depth, float margin) {
    ivec2 way = ivec2(sign(off_center));
    bool beside = abs(seen_at(probe, stored + ivec3(way.x, 0, 0)) - depth) < margin;
    bool over = abs(seen_at(probe, stored + ivec3(0, way.y, 0)) - depth) < margin;
    if (beside && (!over || abs(off_center.x) > abs(off_center.y))) return ivec2(way.x, 0);
    return ivec2(0, over ? way.y : 0);
}

void main() {
    ProbeParams probe = owner_of(params.current);
    ivec3 texel = texel_towards((vertex_position - probe.origin) * probe.axes, params.size);
    if (bayer(params.dither_by_texel != 0u ? texel.xy : ivec2(gl_FragCoord.xy)) >= params.progress)
        probe = owner_of(params.previous);

    // From here on, positions are relative to the probe.
    vec3 point = vertex_position - probe.origin;
    texel = texel_towards(point * probe.axes, params.size);
    mat3 axes = probe.axes * face_axes(texel.z);
    vec3 ray = axes * ray_through(vec2(texel.xy) + 0.5, params.size);
    float depth = dot(point, axes[2]);

    // The surface's plane, and how to turn a step in it into a step in pixels.
    vec3 across = dFdx(vertex_position);
    vec3 down = dFdy(vertex_position);
    vec3 normal = cross(normalize(across), normalize(down));
    vec3 to_x = cross(down, normal);
    vec3 to_y = cross(normal, across);
    mat2x3 to_pixels = mat2x3(to_x, to_y) / dot(across, to_x);

    float slab = floor(log2(depth) * slabs_per_octave);
    float slope = dot(ray, normal);
    slope = abs(slope) < 1e-6 ? 1e-6 : slope;
    float met =
        clamp(dot(point, normal) / slope, exp2((slab - 1.0) / slabs_per_octave), exp2((slab + 2.0) / slabs_per_octave));
    float width = met * 2.0 / params.size;
    vec3 next_x = width * (axes[0] - ray * (dot(axes[0], normal) / slope));
    vec3 next_y = width * (axes[1] - ray * (dot(axes[1], normal) / slope));
    sample_aside((ray * met - point) * to_pixels, next_x * to_pixels, next_y * to_pixels);
    Surface surface = Surface(vec3(0.0), material.unlit != 0u, surface_normal(), object, surface_emission());
    surface.albedo = surface_albedo();

    ivec3 stored = ivec3(texel.xy + gutter, probe.layer + texel.z);
    float margin = same_surface * width;
    float seen = seen_at(probe, stored);
    bool missed = seen > max(met, depth) + margin;
    vec2 off_center = texel_along(point * axes, params.size) - vec2(texel.xy) - 0.5;
    bool blocked = seen < min(met, depth) - margin;
    ivec2 step =
        missed && !uses(mesh_cutout) ? step_to_surface(probe, stored, off_center, depth, 2.0 * margin) : ivec2(0);
    if ((missed && step == ivec2(0)) || depth > params.far_clip) discard;
    address = pack_address(stored + ivec3(step, 0)) | (blocked ? hidden_bit : 0u);
    hidden = pack_hidden(surface, met);
}
