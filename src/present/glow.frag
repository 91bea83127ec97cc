// The steps of bloom and light shafts. They work on display colours, which favours faint glows.
#version 450
#include "present/glow.shared.h"

layout(constant_id = 0) const uint variant = 0u;
layout(binding = 0) uniform Params { GlowParams params; };
layout(binding = 1) uniform sampler2D source;
layout(binding = 2) uniform sampler2D other;
layout(location = 0) out vec4 pixel;

vec3 at(sampler2D image, vec2 place) { return textureLod(image, place / params.size, 0.0).rgb; }

vec3 bright_part() {
    vec3 sum = vec3(0.0);
    [[unroll]] for (int tap = 0; tap < 8; ++tap) {
        ivec2 place = ivec2(gl_FragCoord.xy) * glow_shrink + ivec2(tap & 3, tap >> 2 << 1 | tap & 1);
        vec3 color = texelFetch(source, min(place, textureSize(source, 0) - 1), 0).rgb;
        sum += color * max(max(color.r, max(color.g, color.b)) - params.threshold, 0.0);
    }
    return sum / (8.0 * (1.0 - params.threshold));
}

vec3 blurred(vec2 way) {
    vec4 sum = vec4(0.0);
    [[unroll]] for (int tap = -5; tap <= 5; ++tap) {
        sum += vec4(at(source, gl_FragCoord.xy + way * (params.radius * float(tap) / 5.0)), 1.0) *
               exp(-0.09 * float(tap * tap));
    }
    return sum.rgb / sum.a;
}

// Only what is bright near the sun makes shafts.
vec3 streaked() {
    const int taps = 20;
    vec2 to_sun = params.sun.xy - gl_FragCoord.xy * params.sun.z;
    vec2 way = to_sun * (params.shaft_length * min(1.0, params.size.y / max(length(to_sun), 1e-6)));
    float sum = 0.0;
    [[unroll]] for (int tap = 0; tap < taps; ++tap) {
        vec2 place = gl_FragCoord.xy + way * ((float(tap) + 0.5) / taps);
        float apart = length(params.sun.xy - place * params.sun.z) * params.sun.z / params.size.y;
        sum += at(source, place).g * exp(-6.0 * apart * apart - 0.04 * float(tap));
    }
    return params.shafts * (sum / taps);
}

void main() {
    pixel.a = 1.0;
    if (variant == glow_bright) pixel.rgb = bright_part();
    if (variant == glow_across) pixel.rgb = blurred(vec2(1, 0));
    if (variant == glow_down) pixel.rgb = blurred(vec2(0, 1)) * params.bloom;
    if (variant == glow_shafts) pixel.rgb = streaked() + texelFetch(other, ivec2(gl_FragCoord.xy), 0).rgb;
    if (variant == glow_add) {
        pixel = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
        pixel.rgb += (1.0 - pixel.rgb) * at(other, gl_FragCoord.xy / glow_shrink) * float(pixel.a > 0.0);
    }
}
