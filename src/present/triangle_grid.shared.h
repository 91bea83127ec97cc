// The grid of triangles that isometric cubes are made of.
//
// Grid coordinates are iso coordinates with Y turned down: (y - x, x + y - 2z) for a point of voxel space.
// Trixel (i, j) spans i to i + 1 across and j - 1 to j + 1 down. It points right if i + j is odd, and left if even.
#ifndef TESSERA_PRESENT_TRIANGLE_GRID_SHARED_H
#define TESSERA_PRESENT_TRIANGLE_GRID_SHARED_H
#include "support/shared.h"
SHARED_BEGIN

SHARED_FUNCTION ivec2 grid_position(ivec3 point) { return ivec2(point.y - point.x, point.x + point.y - 2 * point.z); }

SHARED_FUNCTION ivec2 trixel_at(vec2 grid) {
    return ivec2(floor(vec2(grid.x, floor(0.5f * (grid.y + grid.x)) + floor(0.5f * (grid.y - grid.x)) + 1.0f)));
}

SHARED_FUNCTION vec2 trixel_center(ivec2 trixel) {
    return vec2(trixel) + vec2(((trixel.x + trixel.y) & 1) != 0 ? 1.0f / 3.0f : 2.0f / 3.0f, 0.0f);
}

// The line of sight through a trixel's centre, as its point at z = 0, counted in thirds of a cell. Adding t to all
// three gives the point where x + y + z is t + trixel.y cells; at each whole t, the line crosses one cell's face.
SHARED_FUNCTION ivec3 trixel_ray(ivec2 trixel) {
    int across = 3 * trixel.x + 2 - ((trixel.x + trixel.y) & 1);
    return ivec3((3 * trixel.y - across) >> 1, (3 * trixel.y + across) >> 1, 0);
}

SHARED_END
#endif
