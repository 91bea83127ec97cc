// The sky, and the haze between the camera and what it sees.
#ifndef TESSERA_SHADING_AIR_SHARED_H
#define TESSERA_SHADING_AIR_SHARED_H
#include "gpu/shared.h"
SHARED_BEGIN

struct AirParams {
    vec3 horizon;
    vec3 zenith;
    float curve;
    float steps;  // 0 for a smooth gradient.
    float horizon_haze;
    vec3 haze_color;
    float haze_density;  // For each scene unit.
    float haze_start;    // Scene units.
};

// `height` is the Y of a unit direction.
SHARED_FUNCTION vec3 sky_color(AirParams air, float height) {
    float up = clamp(height, 0.0f, 1.0f);
    float share = up > 0.0f ? pow(up, air.curve) : 0.0f;
    if (air.steps > 0.0f) up = share = floor(share * air.steps) / air.steps;
    vec3 gradient = mix(air.horizon, air.zenith, share);
    return mix(gradient, air.haze_color, air.horizon_haze * (1.0f - up) * (1.0f - up));
}

SHARED_FUNCTION vec3 hazed(AirParams air, vec3 color, float range) {
    return mix(air.haze_color, color, exp(-air.haze_density * max(range - air.haze_start, 0.0f)));
}

SHARED_END
#endif
