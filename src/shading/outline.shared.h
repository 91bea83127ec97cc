#ifndef TESSERA_SHADING_OUTLINE_SHARED_H
#define TESSERA_SHADING_OUTLINE_SHARED_H
#include "gpu/shared.h"
SHARED_BEGIN

struct OutlineParams {
    float object;  // Steps of OKLab lightness.
    float crease;
    float crease_cosine;
    uint sky_is_object;
};

struct OutlineSample {
    uint object;  // 0 is the sky.
    float nearness;
    vec3 normal;
};

// The change in lightness that one neighbour calls for, or 0. `sight` points from the viewer to the sample.
SHARED_FUNCTION float outline_shift(OutlineParams params, OutlineSample here, OutlineSample there, vec3 sight) {
    if (here.object != there.object && (there.object != 0u || params.sky_is_object != 0u)) {
        // Where objects touch, rounding must not deal the line out between them.
        return here.nearness >= there.nearness * 0.9999f ? -params.object : 0.0f;
    }
    if (dot(here.normal, there.normal) >= params.crease_cosine) return 0.0f;
    return dot(here.normal - there.normal, sight) < 0.0f ? params.crease : -params.crease;
}

SHARED_END
#endif
