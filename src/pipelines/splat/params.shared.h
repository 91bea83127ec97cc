// The uniforms of each splatting stage.
#ifndef TESSERA_PIPELINES_SPLAT_PARAMS_SHARED_H
#define TESSERA_PIPELINES_SPLAT_PARAMS_SHARED_H
#include "pipelines/splat/cubemap.shared.h"
#include "shading/air.shared.h"
#include "shading/light.shared.h"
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
    ivec2 corner;     // The stored pixel at which the target starts.
};

struct MergeParams {
    FaceParams face;
    ivec2 first_tile;
    ivec2 corner;       // The texel at which the facets and the quads start.
    float tolerance;    // Of nearness; negative never merges.
    float inner;        // The probe's shell. Texels outside it get no quads.
    vec3 outer_center;  // In face space.
    float outer;
};

// A bit of the lighting shader's variant.
const uint lighting_over_sky = 1u << shade_variant_bits;

struct LitTilesParams {
    ivec2 first_tile;
    int columns;
    vec2 stored_size;
};

// Bits of the splat shaders' variant.
const uint splat_grazing = 1u;
const uint splat_dither_by_pixel = 2u;
const uint splat_dither_by_texel = 4u;
const uint splat_dither_by_successor = 8u;

struct SplatParams {
    FaceParams face;
    // From (texel coordinates, 1, nearness), which is a point in homogeneous form.
    mat4 clip_from_texel;
    mat4x3 successor_from_texel;  // Likewise, to a direction in the axes of the probe that is fading in.
    vec3 camera;                  // In face space.
    ivec2 first_slot;             // Of the image of quads.
    ivec2 first_tile;
    ivec2 tiles;
    float widen;  // Texels.
    float widen_thin;
    float overlap;
    float grazing;
    float grazing_limit;
    float lookup_reach;  // How many texels past a joined side a fragment may look.
    float tie_break;

    float depth_scale;
    float depth_bias;  // Nearness.
    vec2 thresholds;   // The face shows where the dither is at least x and below y.
};

struct ProbeParams {
    mat3 axes;
    vec3 origin;  // Relative to the camera.
    float handover;
    float near_clip;
    uvec2 layers;  // Of its faces, for layer_of.
};

// Bits of the variant of the shaders that include in_texels.glsl, above the number of levels.
const uint nest_turned = 8u;  // Some probe's axes are not the world's.

struct FillParams {
    ProbeParams current[most_levels];
    ProbeParams previous[most_levels];
    float size;
    float progress;
    float far_clip;
    uint dither_by_texel;
};

// The pixels of one group of fill_shade.comp.
const int fill_columns = 256;
const int fill_rows = 8;

// The face that a layer holds.
struct LayerUse {
    int probe;
    int side;
};

struct HiddenParams {
    mat4 clip_from_relative;
    mat3 ray_from_pixel;  // As deep as the near clip distance.
    ivec2 pixels;
    float size;
    HazeParams haze;
    OutlineParams outline;
    ProbeParams probes[most_probes];
    ShadowLevels shadows[most_probes];
    LayerUse layers[most_layers];
};

// Bits of the resolve shader's variant.
const uint resolve_eye_covers = 1u;
const uint resolve_sources = 2u;

struct ResolveParams {
    mat3 eye_ray_from_pixel;  // The ray is in the eye probe's axes, and one unit deep.
    uvec2 eye_layers;
    float size;      // Of a face, in texels.
    float eye_bias;  // Nearness.
    HazeParams haze;
    float gamma;
    float sky_alpha;
};

struct InspectParams {
    FaceParams face;
    vec2 pixels;
    float gamma;
    float mid_grey_nearness;
};

SHARED_END
#endif
