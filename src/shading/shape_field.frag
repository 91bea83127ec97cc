// A custom shape's field at the centres of a grid's cells. The slices of the grid lie one under another.
#version 450
#include "voxels/fields.shared.h"

layout(binding = 0) uniform Grid {
    ivec3 grid_count;
    vec3 grid_step;
};
layout(location = 0) out uint field_bits;

float distance_to_shape(vec3 point);
#ifndef TESSERA_CUSTOM_SHAPE
float distance_to_shape(vec3 point) { return 0.0; }
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec3 cell = ivec3(pixel.x, pixel.y % grid_count.y, pixel.y / grid_count.y);
    field_bits = floatBitsToUint(distance_to_shape((vec3(cell - grid_count / 2) + 0.5) * grid_step));
}
