#version 450
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"
#include "shading/texel_light.glsl"

layout(location = 0) out uvec2 lit;

void main() {
    LitTexel texel = light_texel(ivec2(gl_FragCoord.xy));
    if (texel.sky && (variant & lighting_over_sky) != 0u) discard;
    lit = pack_lit(Lit(texel.color, texel.nearness, texel.eroded_nearness));
}
