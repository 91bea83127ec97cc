// What shade.glsl takes.
#ifndef TESSERA_SHADING_LIGHT_SHARED_H
#define TESSERA_SHADING_LIGHT_SHARED_H
#include "look/color.shared.h"
SHARED_BEGIN

const int most_shadow_levels = 4;

// Sun space has X and Y across a shadow map and Z towards the sun, in scene units.
struct ShadowLevel {
    vec3 center;  // In sun space, relative to the origin of the points being lit.
    float reach;  // Half the map's width; 0 if this level is unused.
    int layer;
};

struct SunParams {
    mat3 axes;  // Of sun space, in world space.
    vec3 color;
    vec3 ambient_above;
    vec3 ambient_below;
    float shadow_size;  // Texels.
    float depth_per_unit;
    float bias;  // Scene units.
    float slope_bias;
    float normal_offset;  // Texels.
    float lifted;         // Scene units of that offset which the points already have.
};

struct ShadowLevels {
    ShadowLevel each[most_shadow_levels];  // Finest first.
};

// A point or spot light.
struct Lamp {
    vec3 position;  // Relative to the viewpoint.
    float range;
    vec3 color;  // Its greatest channel is 1.
    float intensity;
    vec4 cone;        // Its dot product with (direction from the lamp, 1) is the share of the light that goes that way.
    uvec2 layers;     // Of its six shadow maps, a byte each.
    float near_clip;  // Of those maps; 0 if it has none.
    float shadow;     // The share of its light that those maps can stop.
};

struct LineStyle {
    vec3 ink;     // The square root of linear RGB, in which half of a dark ink looks half way.
    float share;  // Of the ink.
    float shift;  // OKLab lightness.
};

// How light becomes colour.
struct StyleParams {
    PosterizeParams posterize;
    LineStyle outer;
    LineStyle inner;
    LineStyle crease;
    vec2 shade_hue;  // OKLab a and b.
    float occlusion;
    float sun_steps;  // 0 is smooth.
    uint hard_shadows;
    float lamp_steps;
    float lamp_limit;
    float lamp_shadow_size;
    float gamma;
};

struct ShadeParams {
    SunParams sun;
    ShadowLevels shadows;
    StyleParams style;
    vec2 cell_from_pixel;
};

const int most_lamps = 64;  // In one picture, or one face or tile of it.
const int lamp_cells = 16;  // Along each side of a picture.
const int ramp_room = 8;

// With ShadeParams apart, this fits the 16 KiB that every device allows a uniform block.
struct ShadeTables {
    Lamp lamps[most_lamps];
    uvec2 cells[lamp_cells * lamp_cells];  // A bit for each lamp that may reach what the cell shows.
    uvec4 ramps[256 * ramp_room / 4];      // Each word is 0xNNBBGGRR in sRGB, where N is the ramp's length.
};

// Bits of a shading variant, which compile out what is not used: on lavapipe even reading a uniform is slow.
// The lowest two are the shadow filter's radius.
const uint shade_lamps = 4u;
const uint shade_lamp_shadows = 8u;
const uint shade_ramps = 16u;
const uint shade_plain = 32u;  // Nothing needs OKLab.
const uint shade_ink = 64u;
const uint shade_four_levels = 128u;  // Of shadow maps; otherwise two.
const uint shade_sprites = 256u;
const uint shade_variant_bits = 9u;

SHARED_END
#endif
