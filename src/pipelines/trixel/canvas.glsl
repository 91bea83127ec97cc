// Writing a trixel of a canvas: its colour, its id and its depth.
#include "pipelines/trixel/params.shared.h"

float pack_depth(int nearness, int rank) {
    return intBitsToFloat(clamp(nearness, -most_nearness, most_nearness) + zero_nearness << rank_bits | rank);
}

int nearness_of(float depth) { return (floatBitsToInt(depth) >> rank_bits) - zero_nearness; }

int least_of(ivec3 v) { return min(v.x, min(v.y, v.z)); }
int greatest_of(ivec3 v) { return max(v.x, max(v.y, v.z)); }

// Where a trixel's ray enters a box of cells, in the steps of trixel_ray, and where it leaves. It misses unless
// enter > leave.
struct Crossing {
    int enter;
    int leave;
    int axis;  // That the face where it enters is across.
};

Crossing cross_box(ivec3 ray, ivec3 least, ivec3 greatest) {
    ivec3 near = 3 * greatest - ray;
    int enter = least_of(near);
    return Crossing(enter, greatest_of(3 * least - ray), enter == near.x ? 0 : enter == near.y ? 1 : 2);
}

// `color` is display-encoded, with its glow in alpha.
// The result's alpha is a byte: a set bit, the lines that it may have as in a tag, and then how little it glows.
vec4 shaded(CanvasParams canvas, vec4 color, int axis, uint lines) {
    vec3 shade = axis == 0 ? canvas.shades[0] : axis == 1 ? canvas.shades[1] : canvas.shades[2];
    return vec4(color.rgb * mix(shade, max(canvas.shades[2], 1.0), color.a * canvas.glow),
                float(128u | lines << 4 | uint(15.5 - 15.0 * color.a * canvas.glow)) / 255.0);
}

float glow_of(float alpha) { return 1.0 - float(uint(alpha * 255.0 + 0.5) & 15u) / 15.0; }
uint lines_of(float alpha) { return uint(alpha * 255.0 + 0.5) >> 4 & 7u; }

uint pack_id(CanvasParams canvas, uint source, int axis) { return canvas.first_id + source << face_bits | uint(axis); }
