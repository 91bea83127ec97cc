#pragma once

#include "snapshot/frame_inputs.hpp"

namespace tessera {

/// How finely one frame's canvases divide space.
struct Lattice {
    int divisions = 1;      // Positions are rounded to this many steps a voxel.
    int block = 1;          // Cells along the side of a drawn cube; a multiple of `divisions`.
    int collapse_bits = 0;  // When zoomed out, a drawn cube stands for 2^this voxels a side.
    int shape_block = 1;    // Cells along the side of the blocks that shapes are sampled in.
    int level = 0;          // Of detail.

    [[nodiscard]] double cells_per_voxel() const { return std::ldexp(block, -collapse_bits); }
    /// The nearest allowed position, in steps.
    [[nodiscard]] glm::dvec3 steps(glm::dvec3 voxels) const {
        return glm::floor(voxels * static_cast<double>(divisions) + 0.5);
    }
    /// The same, in whole cells.
    [[nodiscard]] glm::dvec3 cells(glm::dvec3 voxels) const {
        return glm::floor(steps(voxels) / std::ldexp(1, collapse_bits)) * (static_cast<double>(block) / divisions);
    }
    [[nodiscard]] bool on_grid(glm::dvec3 voxels) const {
        return glm::mod(steps(voxels), static_cast<double>(divisions)) == glm::dvec3(0);
    }
};

/// The coarsest lattice that draws the picture that the settings ask for: a scene at rest needs no subdivision.
Lattice choose_lattice(const FrameInputs& inputs);

/// Where the picture lies on the main canvas, whose origin is kept near the camera.
struct PicturePlace {
    glm::dvec3 origin;    // In turned voxel space.
    glm::ivec2 corner;    // The picture's top left, in its own pixels from the origin.
    glm::ivec2 overhang;  // And the output's, in output pixels from there.
};

PicturePlace place_picture(const FrameInputs& inputs);

}  // namespace tessera
