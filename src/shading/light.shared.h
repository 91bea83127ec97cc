#ifndef TESSERA_SHADING_LIGHT_SHARED_H
#define TESSERA_SHADING_LIGHT_SHARED_H
#include "gpu/shared.h"
SHARED_BEGIN

const int most_shadow_levels = 4;

// Sun space has X and Y across a shadow map and Z towards the sun, in scene units.
struct ShadowLevel {
    vec3 center;  // In sun space, relative to the origin of the points being lit.
    float reach;  // Half the map's width; 0 if this level is unused.
    int layer;
};

struct LightParams {
    mat3 sun_axes;  // Of sun space, in world space.
    vec3 sun_color;
    vec3 ambient_above;
    vec3 ambient_below;
    ShadowLevel levels[most_shadow_levels];  // Finest first.
    float shadow_size;                       // Texels.
    float depth_per_unit;
    float bias;  // Scene units.
    float slope_bias;
    float normal_offset;  // Texels.
};

SHARED_END
#endif
