// Reads a mesh that is drawn from the camera at the centres of its probe's texels. All that this gives follows from
// the surface and the probe, never from the camera, and so holds still. Define PROBES_BINDING and NEST_VARIANT.
#include "gpu/dither.glsl"
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(binding = PROBES_BINDING) uniform Params { FillParams params; };

const int levels = int(NEST_VARIANT & nest_turned - 1u);

// A ray that grazes a surface meets its plane far off. It is held within a slab or two of the fragment's distance.
const float slabs_per_octave = 4.0;

ProbeParams owner_of(ProbeParams nest[most_levels]) {
    ProbeParams owner = nest[0];
    [[unroll]] for (int level = 1; level < levels; ++level) {
        vec3 offset = vertex_position - nest[level].origin;
        if (dot(offset, offset) > nest[level].handover * nest[level].handover) owner = nest[level];
    }
    owner.axes = (NEST_VARIANT & nest_turned) != 0u ? nest[0].axes : mat3(1.0);
    return owner;
}

// Positions are relative to the probe, and depths are along its face's axis.
struct Meeting {
    ProbeParams probe;
    ivec3 stored;     // The texel's place in the probe images.
    vec2 off_center;  // The fragment's place in the texel.
    float depth;      // The fragment's.
    float met;        // That at which the texel's centre ray meets the triangle's plane.
    vec3 ray;
    vec3 normal;  // The plane's.
    float width;  // The texel's.
};

// Call it before reading the material.
Meeting meet_texel() {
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
    return Meeting(probe, ivec3(texel.xy + gutter, layer_of(probe.layers, texel.z)),
                   texel_along(point * axes, params.size) - vec2(texel.xy) - 0.5, depth, met, ray, normal, width);
}
