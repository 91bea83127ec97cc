#version 450
#include "shading/occlusion.shared.h"

layout(binding = 0) uniform sampler2D depths;

layout(location = 0) out uint farthest;

void main() {
    ivec2 last = textureSize(depths, 0) - 1;
    float least = 1.0;
    for (int y = 0; y < occlusion_square; ++y) {
        [[unroll]] for (int x = 0; x < occlusion_square; ++x) {
            least =
                min(least, texelFetch(depths, min(ivec2(gl_FragCoord.xy) * occlusion_square + ivec2(x, y), last), 0).r);
        }
    }
    farthest = floatBitsToUint(least);
}
