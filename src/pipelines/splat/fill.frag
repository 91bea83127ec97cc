#version 450
#define SURFACE_SAMPLED_ASIDE
#include "shading/surface.glsl"
#define PROBES_BINDING 4
#define NEST_VARIANT (variant >> mesh_variant_shift)
#include "pipelines/splat/in_texels.glsl"

layout(binding = 5) uniform sampler2DArray nearnesses;
layout(location = 0) out uint address;
layout(location = 1) out uvec4 hidden;

// Distances that differ by less than this many texels' widths are those of one surface.
const float same_surface = 4.0;

float seen_at(Meeting at, ivec2 step) {
    return at.probe.near_clip / texelFetch(nearnesses, at.stored + ivec3(step, 0), 0).r;
}

// A surface's rim can lie in a texel whose centre misses it. Left out, it would be a crack between the last texel and
// the side that the probe cannot see. This is the step to the nearer neighbour that saw the surface, or zero.
ivec2 step_to_surface(Meeting at, float margin) {
    ivec2 way = ivec2(sign(at.off_center));
    bool beside = abs(seen_at(at, ivec2(way.x, 0)) - at.depth) < margin;
    bool over = abs(seen_at(at, ivec2(0, way.y)) - at.depth) < margin;
    if (beside && (!over || abs(at.off_center.x) > abs(at.off_center.y))) return ivec2(way.x, 0);
    return ivec2(0, over ? way.y : 0);
}

void main() {
    Meeting at = meet_texel();
    vec4 color;
    bool present = read_color(color);
    Surface surface = Surface(color.rgb, material.unlit != 0u, surface_normal(), tag, surface_emission());

    float margin = same_surface * at.width;
    float seen = seen_at(at, ivec2(0));
    bool missed = seen > max(at.met, at.depth) + margin;
    // The rim of a cut-out is whole texels already, and no crack opens while the camera is at the probe.
    bool may_crack = !uses(mesh_cutout) && length(at.probe.origin) > at.width;
    ivec2 step = missed && may_crack ? step_to_surface(at, 2.0 * margin) : ivec2(0);
    // Not `discard`, after which lavapipe writes its targets even for the many fragments that failed the depth test.
    gl_SampleMask[0] = int(present && (!missed || step != ivec2(0)) && at.depth <= params.far_clip);
    address = pack_address(at.stored + ivec3(step, 0)) | (seen < min(at.met, at.depth) - margin ? hidden_bit : 0u);
    hidden = pack_hidden(surface, at.met);
}
