// The least depth in each square. Groups run along rows, an order in which a CPU fetches memory ahead of need.
#version 450
#include "shading/occlusion_culling.shared.h"

layout(local_size_x = farthest_group) in;

layout(binding = 0) uniform sampler2D depths;
layout(binding = 1, r32ui) uniform writeonly uimage2D farthest;

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = textureSize(depths, 0) - 1;
    float least = 1.0;
    for (int x = 0; x < culling_square; ++x) {
        [[unroll]] for (int y = 0; y < culling_square; ++y) {
            least = min(least, texelFetch(depths, min(square * culling_square + ivec2(x, y), last), 0).r);
        }
    }
    imageStore(farthest, square, uvec4(floatBitsToUint(least)));
}
