// The uniforms of each splatting stage.
#ifndef TESSERA_SPLAT_PARAMS_SHARED_H
#define TESSERA_SPLAT_PARAMS_SHARED_H
#include "shading/air.shared.h"
#include "shading/color.shared.h"
#include "shading/light.shared.h"
#include "shading/outline.shared.h"
#include "splat/cubemap.shared.h"
SHARED_BEGIN

struct FaceParams {
    int layer;
    float size;          // Texels.
    float near_clip;     // Scene units.
    float sky_nearness;  // Of the far clip distance, which an empty texel holds.
};

struct EdgeMaskParams {
    FaceParams face;
    float tolerance;  // Of nearness for the plane rule; a share for the distance rule.
};

struct MergeParams {
    FaceParams face;
    ivec2 first_tile;
    float tolerance;  // Of nearness; negative never merges.
};

// Bits of the lighting shader's variant. The rest is the shadow filter's radius.
const uint lighting_outlines = 16u;

struct LightingParams {
    FaceParams face;
    mat3 world_from_face;
    LightParams light;
    AirParams air;
    OutlineParams outline;
    PosterizeParams posterize;
};

// Bits of the splat shaders' variant.
const uint splat_dithered = 1u;
const uint splat_grazing = 2u;

struct SplatParams {
    FaceParams face;
    // From (texel coordinates, 1, nearness), which is a point in homogeneous form.
    mat4 clip_from_texel;
    vec3 camera;  // In face space.
    ivec2 first_tile;
    ivec2 tiles;
    float widen;  // Texels.
    float overlap;
    float grazing;
    float grazing_limit;
    float lookup_reach;  // How many texels past a joined side a fragment may look.
    float tie_break;
    float depth_bias;  // Nearness.
    vec2 thresholds;   // The face shows where the dither is at least x and below y.
};

struct ResolveParams {
    mat3 eye_ray_from_pixel;  // The ray is in the eye probe's axes, and one unit deep.
    FaceParams eye;           // Its first face.
    float eye_bias;           // Nearness.
    AirParams air;
    float gamma;
    float sky_alpha;
    vec3 cameras[most_layers];  // In each layer's face space.
};

struct InspectParams {
    FaceParams face;
    vec2 pixels;
    float gamma;
    float mid_grey_nearness;
};

SHARED_END
#endif
