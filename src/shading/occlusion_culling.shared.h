#ifndef TESSERA_SHADING_OCCLUSION_CULLING_SHARED_H
#define TESSERA_SHADING_OCCLUSION_CULLING_SHARED_H
#include "shading/mesh.shared.h"
SHARED_BEGIN

const int culling_shift = 3;
const int culling_square = 1 << culling_shift;  // Pixels.
const int farthest_group = 32;

struct CullingParams {
    mat4 clip_from_relative;
    vec2 pixels;
    uint count;  // Of clusters.
    uint triangles_per_cluster;
    uint floats_per_vertex;
    uint floats_per_instance;
    float rounding;      // Pixels by which the rasteriser may move a vertex.
    float back_winding;  // The sign of a back face's area on screen; 0 if backs are drawn.
};

SHARED_END
#endif
