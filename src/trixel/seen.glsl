// Reading the main canvas back as surfaces, for the shared shading. It takes the four bindings after the shading's.
layout(constant_id = 0) const uint variant = 0u;
#define SHADE_VARIANT variant
#define SHADE_BINDING 0
#include "shading/shade.glsl"
#include "trixel/canvas.glsl"

layout(binding = 4) uniform Params { TrixelLightParams params; };
layout(binding = 5) uniform sampler2D colors;
layout(binding = 6) uniform usampler2D ids;
layout(binding = 7) uniform sampler2D depths;

// 0 where nothing is drawn.
float depth_at(ivec2 texel) {
    ivec2 drawn = clamp(texel, params.picture.drawn.xy, params.picture.drawn.zw);
    return texelFetch(depths, drawn, 0).r * float(drawn == texel);
}

// Both in cells.
vec3 point_at_trixel(ivec2 texel, float depth) {
    ivec2 trixel = texel + params.picture.corner;
    return vec3(trixel_ray(trixel) + nearness_of(depth) - trixel.y) / 3.0;
}

vec3 normal_at(ivec2 texel) {
    uint axis =
        texelFetch(ids, clamp(texel, params.picture.drawn.xy, params.picture.drawn.zw), 0).r & (1u << face_bits) - 1u;
    return vec3(equal(uvec3(axis), uvec3(0, 1, 2)));
}

vec2 grid_of(vec3 point) { return vec2(point.y - point.x, point.x + point.y - 2.0 * point.z); }

// As a viewpoint of the picture has it; 0 where nothing is drawn.
float pixel_depth(ivec2 texel) {
    float depth = depth_at(texel);
    vec3 point = point_at_trixel(texel, depth);
    vec3 face = normal_at(texel);
    // Along the face, from the trixel's centre to the pixel's.
    vec2 step = params.picture.grid_origin + gl_FragCoord.xy * params.picture.grid_from_pixel - grid_of(point);
    float nearness = point.x + point.y + point.z + dot(step, vec2(1.5 * (face.x - face.y), 1.5 * face.z - 0.5));
    return depth > 0.0
               ? clamp(params.depth_from_nearness.x * (nearness - 0.05) + params.depth_from_nearness.y, 0.0, 1.0)
               : 0.0;
}
