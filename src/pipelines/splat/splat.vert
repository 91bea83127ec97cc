// One corner of one quad. Every vec4 that describes a quad has one value a side: -X, -Y, +X, +Y.
#version 450
#include "gpu/dither.glsl"
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(constant_id = 0) const uint variant = 0u;

layout(binding = 0) uniform Params { SplatParams params; };
layout(binding = 1) uniform usampler2D quads;

layout(location = 0) out vec2 texel;
layout(location = 1) flat out vec4 texel_limits;
layout(location = 2) out vec3 from_successor;

// In 0..1, and always the same for a texel.
float scatter(ivec2 corner) { return float(uint(corner.x + corner.y * 4099) * 2654435761u >> 24) / 255.0; }

void main() {
    Quad quad = unpack_quad(texelFetch(quads, quad_slot_of_vertex(gl_VertexIndex) - params.first_slot, 0));
    float half_side = 0.5 * float(1 << quad.level);
    vec2 center = vec2(quad.corner) + half_side;
    bvec4 joined = joined_sides(quad.facet.joined);

    float overlap = params.overlap;
    if ((variant & splat_grazing) != 0u) {
        vec3 sight = point_at(center, params.face.size, quad.facet.nearness, params.face.near_clip) - params.camera;
        float cosine = max(abs(normalize(sight).z), params.grazing_limit);
        overlap += params.grazing * sqrt(max(1.0 - cosine * cosine, 0.0)) / cosine;
    }
    float widen = (quad.facet.joined & thin_bit) != 0u ? params.widen_thin : params.widen;
    vec4 reach = half_side + mix(vec4(widen), vec4(overlap), joined);
    vec2 offset = mix(-reach.xy, reach.zw, bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2));
    texel = center + offset;
    texel_limits = center.xyxy + vec4(-1, -1, 1, 1) * (half_side - 0.5 + params.lookup_reach * vec4(joined));

    // In homogeneous form a corner beyond the horizon is simply clipped, and `texel` interpolates exactly.
    float nearness =
        (quad.facet.nearness + dot(quad.facet.slope, offset)) * (1.0 + params.tie_break * scatter(quad.corner));
    gl_Position = params.clip_from_texel * vec4(texel, 1.0, nearness);
    float depth = gl_Position.z * params.depth_scale + params.depth_bias * gl_Position.w;
    gl_Position.z = params.depth_bias < 0.0 ? max(depth, 0.0) : depth;
    from_successor = params.successor_from_texel * vec4(texel, 1.0, nearness);

    // A lone texel that the dither leaves out need not be drawn at all.
    if ((variant & splat_dither_by_texel) != 0u && quad.level == 0 && !within(bayer(quad.corner), params.thresholds))
        gl_Position = vec4(2, 2, 0, 1);
}
