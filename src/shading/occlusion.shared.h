#ifndef TESSERA_SHADING_OCCLUSION_SHARED_H
#define TESSERA_SHADING_OCCLUSION_SHARED_H
#include "shading/mesh.shared.h"
SHARED_BEGIN

const int occlusion_shift = 3;
const int occlusion_square = 1 << occlusion_shift;  // Pixels.
const int occlusion_group = 8;  // Small, so that a draw of few clusters still keeps several cores busy.
const int farthest_group = 32;

struct OcclusionParams {
    mat4 clip_from_relative;
    vec2 pixels;
    uint count;  // Of clusters.
    uint triangles_per_cluster;
    uint floats_per_vertex;
    float back_winding;  // The sign of a back face's area on screen; 0 if backs are drawn.
};

SHARED_END
#endif
