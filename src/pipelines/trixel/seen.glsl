// Reading the main canvas back as surfaces, for the shared shading. It takes the four bindings after the shading's.
layout(constant_id = 0) const uint variant = 0u;
#define SHADE_VARIANT variant
#define SHADE_BINDING 0
#include "pipelines/trixel/canvas.glsl"
#include "shading/shade.glsl"

layout(binding = 4) uniform Params { TrixelLightParams params; };
layout(binding = 5) uniform sampler2D colors;
layout(binding = 6) uniform usampler2D ids;
layout(binding = 7) uniform sampler2D depths;

const bool subdivided = (variant & trixel_subdivided) != 0u;

// 0 where nothing is drawn.
float depth_at(ivec2 texel) {
    ivec2 drawn = clamp(texel, params.picture.drawn.xy, params.picture.drawn.zw);
    return texelFetch(depths, drawn, 0).r * float(drawn == texel);
}

uint id_at(ivec2 texel) { return texelFetch(ids, clamp(texel, params.picture.drawn.xy, params.picture.drawn.zw), 0).r; }

vec3 normal_at(ivec2 texel) { return vec3(equal(uvec3(id_at(texel) & axis_mask), uvec3(0, 1, 2))); }

// The canvas is subdivided only while something lies between the grid's points, and what is on the grid must look the
// same either way. So a surface is sampled on triangles of its own grain, whose side is this many cells.
float grain_at(ivec2 texel) { return subdivided && (id_at(texel) & between_bit) != 0u ? params.step : params.cube; }

// The surface's point at the centre of the triangle of that grain, in cubes. It is worked out in whole thirds of the
// grain, and so is rounded alike on any canvas.
vec3 point_at_trixel(ivec2 texel, float depth, float grain) {
    ivec2 trixel = texel + params.picture.corner;
    vec3 thirds = vec3(trixel_ray(trixel) + nearness_of(depth) - trixel.y);
    if (!subdivided) return thirds / 3.0;
    vec3 ray = vec3(trixel_ray(trixel_at(trixel_center(trixel) / grain)));
    vec3 face = normal_at(texel);
    return (ray + round(dot(thirds, face) / grain) - dot(ray, face)) / 3.0 *
           (grain == params.cube ? 1.0 : grain / params.cube);
}

vec3 point_at_trixel(ivec2 texel, float depth) { return point_at_trixel(texel, depth, grain_at(texel)); }

vec2 grid_of(vec3 point) { return vec2(point.y - point.x, point.x + point.y - 2.0 * point.z); }

// As a viewpoint of the picture has it; 0 where nothing is drawn.
float pixel_depth(ivec2 texel) {
    float depth = depth_at(texel);
    vec3 point = point_at_trixel(texel, depth);
    vec3 face = normal_at(texel);
    // Along the face, from the trixel's centre to the pixel's.
    vec2 step =
        (params.picture.grid_origin + gl_FragCoord.xy * params.picture.grid_from_pixel) / params.cube - grid_of(point);
    float nearness = point.x + point.y + point.z + dot(step, vec2(1.5 * (face.x - face.y), 1.5 * face.z - 0.5));
    const float setback = 0.05;  // So that glass that lies on a face shows.
    return depth > 0.0
               ? clamp(params.depth_from_nearness.x * (nearness - setback) + params.depth_from_nearness.y, 0.0, 1.0)
               : 0.0;
}
