// Small quads make many fragments, so these only name their texel. The resolve stage colours each pixel once.
#version 450
#include "gpu/dither.glsl"
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(constant_id = 0) const uint variant = 0u;

layout(binding = 0) uniform Params { SplatParams params; };

layout(location = 0) in vec2 texel;
layout(location = 1) flat in vec4 texel_limits;
layout(location = 2) in vec3 from_successor;

layout(location = 0) out uint address;

void main() {
    ivec2 shown = ivec2(clamp(texel, texel_limits.xy, texel_limits.zw) + gutter);
    if ((variant & ~splat_grazing) != 0u) {
        ivec2 place = shown - gutter;
        if ((variant & splat_dither_by_pixel) != 0u) place = ivec2(gl_FragCoord.xy);
        if ((variant & splat_dither_by_successor) != 0u) place = texel_towards(from_successor, params.face.size).xy;
        if (!within(bayer(place), params.thresholds)) discard;
    }
    address = pack_address(ivec3(shown, params.face.layer));
}
