// For each cell of colour space: the nearest entry, the best one to dither it with, and how much of that to use.
#version 450
#include "present/palette.shared.h"

layout(constant_id = 0) const uint count = 1u;
layout(binding = 0) uniform Params { PaletteTableParams params; };
layout(location = 0) out uvec2 choice;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec3 levels = 4.0 * vec3(cell & 63, (cell.x >> 6) + 8 * (cell.y >> 6)) + 1.5;
    vec3 lab = oklab_from_linear(linear_from_srgb(levels / 255.0));

    PaletteEntry nearest = params.entries[0];
    float least = 1e9;
    [[unroll]] for (uint index = 0u; index < count; ++index) {
        PaletteEntry entry = params.entries[index];
        // A colour that is in the palette stays itself.
        bool own = palette_cell(ivec3(entry.color, entry.color >> 8, entry.color >> 16) & 255) == cell;
        float error = own ? 0.0 : dot(entry.lab - lab, entry.lab - lab);
        if (error < least) nearest = entry;
        least = min(least, error);
    }

    // A pair that lies far apart would sparkle, however true its mean.
    choice = uvec2(nearest.color);
    [[unroll]] for (uint index = 0u; index < count; ++index) {
        PaletteEntry entry = params.entries[index];
        vec3 way = entry.lab - nearest.lab;
        float share = clamp(dot(lab - nearest.lab, way) / max(dot(way, way), 1e-12), 0.0, 0.5);
        vec3 miss = nearest.lab + share * way - lab;
        float error = dot(miss, miss) + 0.08 * share * dot(way, way);
        float used = max(0.5 - (0.5 - share) / max(params.dither, 1e-9), 0.0) * float(params.dither > 0.0);
        if (error < least) choice.y = entry.color | uint(used * 255.0) << 24;
        least = min(least, error);
    }
}
