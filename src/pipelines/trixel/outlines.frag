// Shows the canvas as triangles.frag does, with lines one pixel wide.
#version 450
#include "pipelines/trixel/seen.glsl"

layout(location = 0) out vec4 pixel;

const float deepest_join = 2.5;  // Cubes.

struct Shown {
    vec4 color;
    OutlineSample surface;
};

Shown shown_at(ivec2 step) {
    ivec2 texel = texel_under(params.picture, gl_FragCoord.xy + vec2(step));
    float depth = depth_at(texel);
    vec4 color = texelFetch(colors, clamp(texel, params.picture.drawn.xy, params.picture.drawn.zw), 0);
    vec3 point = point_at_trixel(texel, depth);
    return Shown(color, OutlineSample(depth > 0.0 ? 1u | lines_of(color.a) << lines_shift : 0u,
                                      depth > 0.0 ? point.x + point.y + point.z : -1e9, normal_at(texel), point));
}

void main() {
    Shown here = shown_at(ivec2(0));
    vec3 color = here.color.rgb;
    uint line = no_line;
    [[unroll]] for (int side = 0; side < 4; ++side) {
        Shown there = shown_at(sides[side]);
        OutlineSample own = here.surface;
        // Voxels touch everywhere, so only what is well behind gets a line, whichever way it faces.
        there.surface.tag += uint(there.surface.tag != 0u && abs(own.nearness - there.surface.nearness) > deepest_join);
        there.surface.nearness = float(there.surface.nearness > own.nearness) + 0.5;
        own.nearness = 1.0;
        uint found =
            own.tag != 0u ? line_towards(params.outline, own, there.surface, vec3(-1.0, -1.1, -1.2), 0.0) : no_line;
        if ((variant & trixel_outside) != 0u) {
            bool borrows = own.tag == 0u && (there.surface.tag >> lines_shift & params.outline.lines & 1u) != 0u;
            if (borrows) color = there.color.rgb;
            found = borrows ? outer_line : (found == outer_line ? no_line : found);
        }
        if (line == no_line) line = found;
    }
    if (here.surface.tag == 0u && line == no_line) discard;
    LineStyle style = style_of(line);
    vec3 lined =
        inked(posterize(PosterizeParams(0.0, 0.0), linear_from_srgb(color), vec3(style.shift, 0.0, 0.0)), style);
    pixel = vec4(line == no_line ? color : display_from_linear(lined, 0.0), 1.0);
}
