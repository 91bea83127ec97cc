#pragma once

#include "snapshot/frame_inputs.hpp"

namespace tessera {

/// The pixels of a parallel view. They are fixed in the world: panning only chooses which of them show.
struct PixelGrid {
    static constexpr const char* name = "tiles.grid";

    PixelGrid(const FrameInputs& inputs, int scale);

    /// Pixels right and down, and a depth that grows towards the viewer and changes by 1 across the scene.
    glm::dmat3 pixel_from_world;
    double middle_depth;  // The scene's.
    glm::i64vec2 corner;  // The picture's top left.
    glm::ivec2 overhang;  // And the output's, in output pixels from there.

    /// For the pixels from `first`.
    [[nodiscard]] Viewpoint viewpoint(glm::i64vec2 first, glm::ivec2 size) const;
    /// The step of less than a pixel that brings a moving object to a whole one.
    [[nodiscard]] glm::vec3 snap(glm::vec3 pivot) const;
};

}  // namespace tessera
