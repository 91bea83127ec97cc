// The stages of ortho mode, in order. The first two redo only the parts of tiles that are out of date.
#pragma once

#include "ortho/tiles.hpp"
#include "shading/lights.hpp"

namespace tessera {

void capture_tiles(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const TileSet& tiles, KeptDrawing& drawing);

/// Gives each pixel its colour, and blends glass over it.
void light_tiles(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const TileSet& tiles, const Lights& lights);

/// Lays the tiles over the background that `pass` draws.
void assemble_tiles(gpu::Frame& frame, const Shot& shot, const TileSet& tiles, gpu::DrawPass pass);

/// Likewise their surfaces and depths.
void assemble_surfaces(gpu::Frame& frame, const TileSet& tiles, gpu::DrawPass pass);

}  // namespace tessera
