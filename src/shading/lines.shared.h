// Outlines and occlusion: what a texel's neighbours say of it.
#ifndef TESSERA_SHADING_LINES_SHARED_H
#define TESSERA_SHADING_LINES_SHARED_H
#include "support/shared.h"
SHARED_BEGIN

// Kept pictures are stored with this many extra texels on each side, so that every texel has its neighbours.
const int gutter = 8;

// A tag is an object's number, 0 for the sky, under its ramp and the lines that it may have.
const uint object_mask = 0xfffffu;
const int ramp_shift = 20;
const int lines_shift = 28;           // Outer, inner, crease.
const uint sprite_bit = 0x80000000u;  // It has a false normal,  and so takes no occlusion.

// In place of a ramp, a sprite's tag holds how far the sprite reaches, to a quarter of an octave.
SHARED_FUNCTION uint sprite_tag(float reach) {
    return sprite_bit | uint(clamp(4.0f * log2(max(reach, 1e-20f)) + 129.0f, 0.0f, 255.0f)) << ramp_shift;
}
SHARED_FUNCTION float sprite_reach(uint tag) {
    return (tag & sprite_bit) != 0u ? exp2(float(tag >> ramp_shift & 255u) / 4.0f - 32.0f) : 0.0f;
}

const uint no_line = 0u;
const uint outer_line = 1u;
const uint inner_line = 2u;
const uint dark_crease = 3u;
const uint light_crease = 4u;

struct OutlineParams {
    uint lines;  // Those that are switched on, as in a tag.
    float crease_cosine;
    uint sky_is_object;
    uint flush;  // Objects that meet in one plane get a line.
    float gap;   // Texels; 0 for no lines within an object.
};

struct OutlineSample {
    uint tag;
    float nearness;
    vec3 normal;
    vec3 point;
};

// The line that one neighbour calls for. `sight` points from the viewer to the sample, and `width` is a texel's.
SHARED_FUNCTION uint line_towards(OutlineParams params, OutlineSample here, OutlineSample there, vec3 sight,
                                  float width) {
    bool sky = (there.tag & object_mask) == 0u;
    bool other = ((here.tag ^ there.tag) & object_mask) != 0u && (!sky || params.sky_is_object != 0u);
    vec3 step = there.point - here.point;
    // Across a mere crease, each point is behind the other's plane, or each is in front.
    bool torn = !sky && params.gap > 0.0f && abs(dot(step, here.normal)) > params.gap * width &&
                abs(dot(step, there.normal)) > params.gap * width;
    bool flush = !sky && dot(here.normal, there.normal) > 0.999f && abs(dot(step, here.normal)) < 0.1f * width;
    if (flush && params.flush == 0u) return no_line;
    uint line = no_line;
    if (other || torn) {
        // Where objects touch, rounding must not deal the line out between them.
        if (here.nearness >= there.nearness * 0.9999f) line = sky ? outer_line : inner_line;
    } else if (dot(here.normal, there.normal) < params.crease_cosine) {
        line = dot(here.normal - there.normal, sight) < 0.0f ? light_crease : dark_crease;
    }
    uint allowed = (here.tag >> lines_shift & params.lines) << 1;
    return (allowed >> min(line, dark_crease) & 1u) != 0u ? line : no_line;
}

// From 0 to 1: how much a point at `step` from a surface shuts out its light. What is far off shuts out none.
SHARED_FUNCTION float occlusion_by(vec3 step, vec3 normal, float reach) {
    float apart = max(length(step), 1e-20f);
    return clamp(3.0f * (dot(step, normal) / apart - 0.25f), 0.0f, 1.0f) * clamp(3.0f - apart / reach, 0.0f, 1.0f);
}

// One layer of a G-buffer.
struct TexelSpace {
    // From (pixel, 1, nearness) to a point in homogeneous form, relative to the viewpoint. It serves for perspective
    // and parallel pictures alike.
    mat4 relative_from_texel;
    int layer;
};

const uint texel_light_bindings = 8u;  // Those of a shader that includes texel_light.glsl come after.

// Bits of the lines shader's variant.
const uint lines_outlines = 1u;
const uint lines_ambient_occlusion = 2u;
const uint lines_outside = 4u;

struct LinesParams {
    TexelSpace space;
    OutlineParams outline;
    int radius;  // Texels.
    float steps;
};

SHARED_END
#endif
