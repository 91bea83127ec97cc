// The stages of ortho mode, in order. Capture and lighting redo only the parts of tiles that are out of date.
#pragma once

#include "pipelines/ortho/tiles.hpp"
#include "present/backdrop.hpp"
#include "shading/kept_lighting.hpp"
#include "stages/products.hpp"

namespace tessera::ortho {

class CastShadows {
public:
    Lights operator()(const FrameContext& context, const PixelGrid& grid);

private:
    ShadowMaps maps_;
};

struct CapturedTiles {
    static constexpr const char* name = "tiles.gbuffer";

    std::vector<Tile> tiles;
    GBuffer gbuffer;
};

class Capture {
public:
    CapturedTiles operator()(const FrameContext& context, const PixelGrid& grid);

private:
    KeptGBuffer gbuffer_;
};

struct LitTiles {
    static constexpr const char* name = "tiles.lit";

    gpu::ImageRef colors;  // Display-encoded, and multiplied by their alpha.
};

/// Gives each pixel its colour, and blends glass over it.
class Lighting {
public:
    LitTiles operator()(const FrameContext& context, const CapturedTiles& captured, const Lights& lights);

private:
    KeptLighting lighting_{gpu::Format::rgba8};
};

/// Lays the tiles over the background.
class Assemble {
public:
    InternalPicture operator()(const FrameContext& context, const PixelGrid& grid, const CapturedTiles& captured,
                               const LitTiles& lit);

private:
    Backdrop backdrop_;
    gpu::ImageRef picture_;
};

/// Likewise their surfaces and depths.
class AssembleSurfaces {
public:
    PictureSurfaces operator()(const FrameContext& context, const PixelGrid& grid, const CapturedTiles& captured);

private:
    PictureSurfaces surfaces_;
};

}  // namespace tessera::ortho
