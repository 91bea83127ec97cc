#ifndef TESSERA_PRESENT_GLOW_SHARED_H
#define TESSERA_PRESENT_GLOW_SHARED_H
#include "support/shared.h"
SHARED_BEGIN

// Glow is worked out on a picture this many times smaller.
const int glow_shrink = 4;

// The variants of glow.frag, in their order.
const uint glow_bright = 0u;
const uint glow_across = 1u;
const uint glow_down = 2u;
const uint glow_shafts = 3u;
const uint glow_add = 4u;

struct GlowParams {
    vec2 size;  // Of the small picture.
    float threshold;
    float radius;  // Its pixels.
    float bloom;
    vec3 shafts;  // Their colour and strength.
    vec3 sun;     // In its pixels, in homogeneous form: a parallel camera has the sun at no place, only in a direction.
    float shaft_length;
};

SHARED_END
#endif
