// The canvas's depth at each pixel of the picture, for glass to be tested against.
#version 450
#include "trixel/seen.glsl"

void main() {
    ivec2 texel = texel_under(params.picture, gl_FragCoord.xy);
    float depth = depth_at(texel);
    vec3 point = point_at_trixel(texel, depth);
    vec3 face = normal_at(texel);
    // Along the face, from the trixel's centre to the pixel's.
    vec2 step = params.picture.grid_origin + gl_FragCoord.xy * params.picture.grid_from_pixel - grid_of(point);
    float nearness = point.x + point.y + point.z + dot(step, vec2(1.5 * (face.x - face.y), 1.5 * face.z - 0.5));
    gl_FragDepth =
        depth > 0.0 ? clamp(params.depth_from_nearness.x * (nearness - 0.05) + params.depth_from_nearness.y, 0.0, 1.0)
                    : 0.0;
}
