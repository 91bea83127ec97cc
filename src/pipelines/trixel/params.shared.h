// The uniforms of each trixel stage.
//
// A canvas measures in cells about its own origin, with the camera's turn applied. Nearness is x + y + z in cells:
// the iso distance, negated, because a depth buffer here keeps the greater value.
#ifndef TESSERA_PIPELINES_TRIXEL_PARAMS_SHARED_H
#define TESSERA_PIPELINES_TRIXEL_PARAMS_SHARED_H
#include "present/triangle_grid.shared.h"
#include "shading/air.shared.h"
#include "shading/light.shared.h"
#include "shading/lines.shared.h"
SHARED_BEGIN

// Voxels are drawn in jobs of this many, each from one batch and with one placement.
const int job_size = 64;
// A thread takes several of a job's voxels, and so reads the job and its placement less often.
const int threads_per_job = 8;
const int jobs_per_group = 8;

// The depth buffer's bits, as a whole number, hold the nearness and then a rank that settles ties. These limits
// keep them those of a float from 0 to 1, whose order is the same.
const int rank_bits = 8;
const int top_rank = 255;
const int zero_nearness = 0x200000;
const int most_nearness = 0x1f0000;

// An id names a voxel or a shape, then whether it lies between the grid's points, and then the axis that its face is
// across.
const int face_bits = 3;
const uint between_bit = 4u;
const uint axis_mask = 3u;

struct CanvasParams {
    ivec2 corner;  // The trixel of the image's first texel.
    ivec2 size;
    vec3 shades[3];  // For faces across X, Y and Z.
    float glow;      // 1 if glowing voxels escape shading.
    uint first_id;
};

struct VoxelParams {
    CanvasParams canvas;
    ivec2 first_anchor;  // In grid coordinates; X is even.
    ivec2 anchor_count;  // The size of the anchor images.
    int jobs;            // Of voxels on the grid. Those between its points come after.
    int collapse_bits;   // When zoomed out, 2^this voxels a side share an anchor.
    int block;           // Cells along the side of what an anchor stands for.
    int divisions;       // Steps a voxel to which those between are rounded.
    // An anchor holds the nearest voxel's depth, counted up from 1, and below that its number if there is room.
    int least_sum;     // Below the x + y + z of any cube.
    int residue_bits;  // For a voxel's own x + y + z within its cube.
    int number_bits;   // 0 if numbers need an election, and an image, of their own.
};

// Bits of the voxel shaders' variant.
const uint voxels_elect = 1u;
const uint voxels_resampled = 2u;
const uint voxels_numbered = 4u;  // An anchor's depth carries its voxel's number.

// Bits of a shape's flags, and of its shader's variant above the kind.
const uint shape_hollow = 1u;
const uint shape_checkerboard = 2u;
const uint shape_depth_color = 4u;
const int shape_lines_shift = 8;
const uint shape_xray_pass = 16u;

struct CompositeParams {
    ivec2 child_from_parent;  // Texels.
    int nearness;             // Added to the child's.
};

struct TrianglesParams {
    vec2 grid_from_pixel;
    vec2 grid_origin;  // Of the picture's top left corner.
    ivec2 corner;      // As in CanvasParams.
    ivec4 drawn;       // The least and greatest texel that this frame filled.
};

struct PlainTrianglesParams {
    TrianglesParams picture;
    vec4 background;
};

// Bits of the variant of the shaders that include seen.glsl, above the shading's.
const uint trixel_occlusion = 1u << shade_variant_bits;
const uint trixel_outside = 2u << shade_variant_bits;
const uint trixel_subdivided = 4u << shade_variant_bits;  // A cube is more than one cell.

// What casts shadows is not rounded to the lattice as the canvas is, so light is sought this many cubes off a face.
const float face_lift = 0.4f;

struct TrixelLightParams {
    TrianglesParams picture;
    mat3 world_from_cubes;  // A drawn cube is a voxel, or several when zoomed out.
    float cube;             // Cells along its side.
    float step;             // And in the least move of what lies between the grid's points.
    vec3 noon[3];           // The light for which each face's shade stands.
    float occlusion_steps;
    OutlineParams outline;
    ParallelHaze haze;
    vec2 depth_from_nearness;  // A factor and an offset, for a nearness in cubes.
};

SHARED_FUNCTION ivec2 texel_under(TrianglesParams params, vec2 pixel) {
    return trixel_at(params.grid_origin + pixel * params.grid_from_pixel) - params.corner;
}

SHARED_END
#endif
