// It depends on no light, so it is kept while the light changes.
#version 450
#include "shading/gbuffer.glsl"

layout(constant_id = 0) const uint variant = 0u;
layout(binding = 0) uniform Params { LinesParams params; };
layout(binding = 1) uniform usampler2DArray gbuffer;
layout(binding = 2) uniform sampler2DArray nearnesses;
layout(location = 0) out uint packed;

float nearness_at(ivec2 texel) { return texelFetch(nearnesses, ivec3(texel, params.space.layer), 0).r; }

OutlineSample sample_at(ivec2 texel) {
    Surface surface = unpack_surface(texelFetch(gbuffer, ivec3(texel, params.space.layer), 0));
    float nearness = nearness_at(texel);
    return OutlineSample(surface.tag, nearness, surface.normal, point_of(params.space, texel, nearness).xyz);
}

// A corner is occluded from one side, so about a third of the taps make it fully dark.
float occlusion_at(ivec2 texel, OutlineSample here, float width) {
    ivec2 last = textureSize(nearnesses, 0).xy - 1;
    float sum = 0.0;
    [[unroll]] for (int tap = 0; tap < 8; ++tap) {
        ivec2 way = sides[tap & 3];
        ivec2 there = texel + (tap < 4 ? way * params.radius : (way + ivec2(-way.y, way.x)) * (params.radius / 2));
        sum += occlusion_by(point_of(params.space, there, nearness_at(clamp(there, ivec2(0), last))).xyz - here.point,
                            here.normal, width * float(params.radius));
    }
    return min(floor(sum / 2.5 * params.steps + 0.25) / params.steps, 1.0);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    OutlineSample here = sample_at(texel);
    float width = point_of(params.space, texel, here.nearness).w;
    vec3 sight = sight_of(params.space, here.point);
    Lines lines = Lines(no_line, 0.0, ivec2(0), here.nearness);

    // The first neighbour with a verdict decides the outline.
    [[unroll]] for (int side = 0; side < 4; ++side) {
        lines.eroded_nearness = min(lines.eroded_nearness, nearness_at(texel + sides[side]));
        if ((variant & lines_outlines) == 0u) continue;
        OutlineSample there = sample_at(texel + sides[side]);
        uint line = here.tag != 0u ? line_towards(params.outline, here, there, sight, width) : no_line;
        if ((variant & lines_outside) != 0u) {
            bool borrows = here.tag == 0u && ((there.tag >> lines_shift) & params.outline.lines & 1u) != 0u;
            if (borrows && lines.line == no_line) lines.borrowed = sides[side];
            line = borrows ? outer_line : (line == outer_line ? no_line : line);
        }
        if (lines.line == no_line) lines.line = line;
    }
    if ((variant & lines_ambient_occlusion) != 0u && here.tag != 0u && (here.tag & sprite_bit) == 0u)
        lines.occlusion = occlusion_at(texel, here, width);
    packed = pack_lines(lines);
}
