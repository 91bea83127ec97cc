#pragma once

#include "scene/shot.hpp"

namespace tessera {

/// The pixels of a parallel view. They are fixed in the world: panning only chooses which of them show.
struct PixelGrid {
    PixelGrid(const Shot& shot, int scale);

    /// Pixels right and down, and a depth that grows towards the viewer and changes by 1 across the scene.
    glm::dmat3 pixel_from_world;
    double middle_depth;  // The scene's.
    glm::i64vec2 corner;  // The picture's top left.
    glm::ivec2 overhang;  // And the output's, in output pixels from there.

    /// For the pixels from `first`.
    [[nodiscard]] Viewpoint viewpoint(glm::i64vec2 first, glm::ivec2 size) const;
    /// Moves each moving object by less than a pixel, so that it stands on a whole one.
    [[nodiscard]] Parts with_movers_snapped(Parts parts) const;
};

}  // namespace tessera
