#pragma once

#include "ortho/grid.hpp"
#include "shading/kept_drawing.hpp"
#include "shading/relief.shared.h"

namespace tessera {

/// A square of the grid that is in sight. Its viewpoint does not depend on the camera's place, so a pixel is the same
/// however it came to be drawn.
struct Tile {
    static constexpr int side = 384;
    static constexpr int stored_side = side + 2 * glsl::gutter;

    /// What its layer holds, as each stage last left it.
    struct Record {
        Fingerprint viewpoint;
        Rect region;
        KeptDrawing::Record captured;
        Redraw relieved, lit;
    };

    int layer;
    Record* record;
    Viewpoint viewpoint;
    glm::ivec2 picture_from_stored;
    Rect seen;  // Stored pixels.
    Contents contents;

    [[nodiscard]] glsl::TexelSpace space() const;
    [[nodiscard]] std::vector<Footprint> movers(int border) const {
        return footprints(contents.movers, viewpoint, glm::ivec2(stored_side), border);
    }
};

/// The tiles' images. A tile keeps its layer until another needs it.
class TileSet {
public:
    void plan(gpu::Device& device, const Shot& shot, const PixelGrid& grid);

    std::vector<Tile> tiles;
    gpu::ImageRef gbuffer;
    gpu::ImageRef nearness;
    gpu::ImageRef relief;
    gpu::ImageRef colors;  // Display-encoded, and multiplied by their alpha.

private:
    std::vector<Fingerprint> places_;
    std::vector<Tile::Record> records_;
};

}  // namespace tessera
