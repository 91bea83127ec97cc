// The sky, and the haze between the camera and what it sees.
#ifndef TESSERA_SHADING_AIR_SHARED_H
#define TESSERA_SHADING_AIR_SHARED_H
#include "look/color.shared.h"
SHARED_BEGIN

struct HazeParams {
    vec3 color;
    float density;  // For each scene unit.
    float start;    // Scene units.
};

SHARED_FUNCTION vec3 hazed(HazeParams haze, vec3 color, float range) {
    return mix(haze.color, color, exp(-haze.density * max(range - haze.start, 0.0f)));
}

// A parallel camera is nowhere, so its haze thickens from a plane that is fixed in the world.
struct ParallelHaze {
    HazeParams haze;
    vec4 plane;  // Relative to the viewpoint.
};

SHARED_FUNCTION vec3 hazed_at(ParallelHaze air, vec3 color, vec3 point) {
    return hazed(air.haze, color, dot(air.plane, vec4(point, 1.0f)));
}

// Bits of a sky shader's variant.
const uint sky_clouds = 1u;
const uint sky_lights = 2u;  // The sun, the moon and the stars.

// The sun's glow reaches this many of its radii.
const float halo_reach = 4.0f;

struct SkyParams {
    mat3 ray_from_pixel;  // To a direction in the world.
    vec3 horizon;
    vec3 zenith;
    float curve;
    float steps;  // 0 for a smooth gradient.
    float horizon_haze;
    vec3 haze_color;
    PosterizeParams posterize;
    float cover;
    float drift;
    vec3 cloud_light;
    vec3 cloud_shade;
    float stars;
    float disc;  // Radians.
    vec3 sun_color;
    float moon;   // How brightly it shows.
    vec3 to_sun;  // The moon is opposite.
};

struct BackdropParams {
    SkyParams sky;
    float gamma;
};

SHARED_END
#endif
