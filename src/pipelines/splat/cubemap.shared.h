// How probes are laid out in their images.
#ifndef TESSERA_PIPELINES_SPLAT_CUBEMAP_SHARED_H
#define TESSERA_PIPELINES_SPLAT_CUBEMAP_SHARED_H
#include "shading/directions.shared.h"
#include "shading/lines.shared.h"
SHARED_BEGIN

const int most_levels = 4;
const int most_probes = 1 + 2 * most_levels;  // The eye, and two nests in a fade.
const int most_layers = most_probes * face_count;

// Texels are merged and culled in tiles of this side.
const int tile_size = 32;

SHARED_END
#endif
