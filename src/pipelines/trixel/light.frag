// A trixel already has its face's shade, which stands for the light of an ordinary noon. This applies how the light
// that really falls on it differs from that.
#version 450
#include "pipelines/trixel/seen.glsl"

layout(location = 0) out vec4 lit;

// Looks at what the canvas shows of points just above the face, all round.
float occlusion_at(vec3 point, vec3 normal, float grain) {
    float sum = 0.0;
    [[unroll]] for (int tap = 0; tap < 4; ++tap) {
        vec3 way = (tap < 2 ? normal.yzx : normal.zxy) * ((tap & 1) == 0 ? 1.0 : -1.0);
        vec2 probe = grid_of(point + 0.5 * normal + 0.75 * way + 0.01 * normal.yzx);
        ivec2 texel = trixel_at(subdivided ? probe * (grain == params.cube ? 1.0 : params.cube / grain) : probe);
        if (subdivided) texel = trixel_at(trixel_center(texel) * grain + vec2(0.01, 0.02));  // Not on a corner.
        texel -= params.picture.corner;
        float depth = depth_at(texel);
        sum += depth > 0.0
                   ? occlusion_by(point_at_trixel(texel, depth, min(grain, grain_at(texel))) - point, normal, 1.2)
                   : 0.0;
    }
    return min(ceil(sum / 1.5 * params.occlusion_steps - 0.4) / params.occlusion_steps, 1.0);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(colors, texel, 0);
    vec3 face = normal_at(texel);
    vec3 cubes = point_at_trixel(texel, depth_at(texel));
    float occlusion = (variant & trixel_occlusion) != 0u ? occlusion_at(cubes, face, grain_at(texel)) : 0.0;

    vec3 point = params.world_from_cubes * (cubes + face_lift * face);
    vec3 shaded = linear_from_srgb(color.rgb);
    float glow = glow_of(color.a);
    Surface surface =
        Surface(shaded * (1.0 - glow), false, normalize(params.world_from_cubes * face), 1u, shaded * glow);
    Incident light = daylight(shading.shadows, point, surface);
    add_lamps(light, point, surface, gl_FragCoord.xy);
    light.color /= face.x * params.noon[0] + face.y * params.noon[1] + face.z * params.noon[2];
    light.direct = max(light.direct, face.x);
    vec3 painted = paint(surface, light, occlusion, no_line);
    lit = vec4(display_from_linear(hazed_at(params.haze, painted, point), 0.0), color.a);
}
