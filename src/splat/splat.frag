// Small quads make many fragments, so these only name their texel. The resolve stage colours each pixel once.
#version 450
#include "splat/params.shared.h"
#include "splat/texels.glsl"

layout(constant_id = 0) const uint variant = 0u;

layout(binding = 0) uniform Params { SplatParams params; };

layout(location = 0) in vec2 texel;
layout(location = 1) flat in vec4 texel_limits;

layout(location = 0) out uint address;

// The 4x4 Bayer matrix, a hexadecimal digit for each entry, last first.
float bayer(ivec2 pixel) {
    uint rows = (pixel.y & 2) == 0 ? 0x6e4ca280u : 0x5d7f91b3u;
    return float(int(rows >> ((pixel.y & 1) << 4 | (pixel.x & 3) << 2)) & 15) / 16.0;
}

void main() {
    if ((variant & splat_dithered) != 0u) {
        float threshold = bayer(ivec2(gl_FragCoord.xy));
        if (threshold < params.thresholds.x || threshold >= params.thresholds.y) discard;
    }
    address = pack_address(ivec3(clamp(texel, texel_limits.xy, texel_limits.zw) + gutter, params.face.layer));
}
