#pragma once

#include "pipelines/ortho/grid.hpp"
#include "shading/kept_gbuffer.hpp"

namespace tessera {

/// A square of the grid that is in sight. Its viewpoint does not depend on the camera's place, so a pixel is the same
/// however it came to be drawn.
struct Tile : Page {
    static constexpr int side = 384;
    static constexpr int stored_side = side + 2 * glsl::gutter;

    glm::ivec2 picture_from_stored{0};
};

/// Those that hold anything.
std::vector<Tile> tiles_in_sight(const FrameInputs& inputs, const PixelGrid& grid);

}  // namespace tessera
