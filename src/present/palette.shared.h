#ifndef TESSERA_PRESENT_PALETTE_SHARED_H
#define TESSERA_PRESENT_PALETTE_SHARED_H
#include "look/color.shared.h"
SHARED_BEGIN

// The table has a cell for every 4 levels of each channel: 64 slices of blue, in 8 rows.
const int palette_table_size = 512;

SHARED_FUNCTION ivec2 palette_cell(ivec3 levels) {
    ivec3 cell = levels >> 2;
    return ivec2(cell.r + 64 * (cell.b & 7), cell.g + 64 * (cell.b >> 3));
}

struct PaletteEntry {
    vec3 lab;
    uint color;  // 0xBBGGRR
};

struct PaletteTableParams {
    PaletteEntry entries[256];
    float dither;
};

SHARED_END
#endif
