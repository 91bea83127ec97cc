// Colours are linear RGB unless a name says otherwise.
#ifndef TESSERA_LOOK_COLOR_SHARED_H
#define TESSERA_LOOK_COLOR_SHARED_H
#include "support/shared.h"
SHARED_BEGIN

// OKLab is Bjorn Ottosson's (2020). Each line of a matrix is one of its rows.
// clang-format off
SHARED_FUNCTION vec3 oklab_from_linear(vec3 color) {
    vec3 cones = color * mat3(0.4122214708f, 0.5363325363f, 0.0514459929f,
                              0.2119034982f, 0.6806995451f, 0.1073969566f,
                              0.0883024619f, 0.2817188376f, 0.6299787005f);
    vec3 roots = pow(max(cones, 1e-12f), vec3(1.0f / 3.0f));
    return roots * mat3(0.2104542553f,  0.7936177850f, -0.0040720468f,
                        1.9779984951f, -2.4285922050f,  0.4505937099f,
                        0.0259040371f,  0.7827717662f, -0.8086757660f);
}

SHARED_FUNCTION vec3 linear_from_oklab(vec3 lab) {
    vec3 roots = lab * mat3(1.0f,  0.3963377774f,  0.2158037573f,
                            1.0f, -0.1055613458f, -0.0638541728f,
                            1.0f, -0.0894841775f, -1.2914855480f);
    return (roots * roots * roots) * mat3( 4.0767416621f, -3.3077115913f,  0.2309699292f,
                                          -1.2684380046f,  2.6097574011f, -0.3413193965f,
                                          -0.0041960863f, -0.7034186147f,  1.7076147010f);
}
// clang-format on

const int most_swaps = 4;

struct Swap {
    vec3 from;  // OKLab.
    vec3 to;
    float tolerance;  // 0 if unused.
};

struct Swaps {
    Swap each[most_swaps];
};

// The nearest swap that is near enough applies. A lighter or darker shade stays that much lighter or darker.
SHARED_FUNCTION vec3 swap_colors(Swaps swaps, vec3 color) {
    vec3 lab = oklab_from_linear(color);
    vec3 repainted = lab;
    float nearest = 1.0f;
    for (int index = 0; index < most_swaps; ++index) {
        Swap swap = swaps.each[index];
        float apart = length((lab - swap.from) * vec3(1.0f / 3.0f, 1.0f, 1.0f));
        if (apart < min(nearest, swap.tolerance)) {
            nearest = apart;
            repainted = swap.to + vec3(lab.x - swap.from.x, 0.0f, 0.0f);
        }
    }
    return nearest < 1.0f ? max(linear_from_oklab(repainted), 0.0f) : color;
}

struct PosterizeParams {
    float bands;  // 0 for none.
    float warmth;
};

// Adds `shift` in OKLab, then rounds the lightness to a band. Hue and chroma are not rounded, and their shift
// fades with the lightness, so that black stays black.
SHARED_FUNCTION vec3 posterize(PosterizeParams params, vec3 color, vec3 shift) {
    vec3 lab = oklab_from_linear(min(color, 1.0f));
    lab.x = clamp(lab.x + shift.x, 0.0f, 1.0f);
    if (params.bands > 0.0f) lab.x = floor(lab.x * params.bands + 0.5f) / params.bands;
    return linear_from_oklab(lab + vec3(0.0f, shift.y * lab.x, shift.z * lab.x + params.warmth * (lab.x - 0.5f)));
}

SHARED_FUNCTION float luminance(vec3 color) { return dot(color, vec3(0.2126f, 0.7152f, 0.0722f)); }

SHARED_FUNCTION vec3 linear_from_srgb(vec3 color) {
    return mix(pow((color + 0.055f) / 1.055f, vec3(2.4f)), color / 12.92f, lessThan(color, vec3(0.04045f)));
}

// Ten bits a channel, spaced by square root so that dark bands stay apart. The top two bits are free.
SHARED_FUNCTION uint pack_color(vec3 color) {
    ivec3 codes = ivec3(sqrt(clamp(color, 0.0f, 1.0f)) * 1023.0f + 0.5f);
    return uint(codes.r | codes.g << 10 | codes.b << 20);
}

SHARED_FUNCTION vec3 unpack_color(uint bits) {
    vec3 roots = vec3(ivec3(bits, bits >> 10, bits >> 20) & 1023) * (1.0f / 1023.0f);
    return roots * roots;
}

// Encodes for the screen with a power of 1 / gamma, or with the sRGB curve if gamma is 0.
SHARED_FUNCTION vec3 display_from_linear(vec3 color, float gamma) {
    vec3 curved = pow(max(color, 1e-12f), vec3(gamma > 0.0f ? 1.0f / gamma : 1.0f / 2.4f));
    return gamma > 0.0f ? curved : mix(1.055f * curved - 0.055f, 12.92f * color, lessThan(color, vec3(0.0031308f)));
}

SHARED_END
#endif
