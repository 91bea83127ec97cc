// What each canvas must draw in one frame, worked out on the CPU.
#pragma once

#include "pipelines/trixel/lattice.hpp"
#include "pipelines/trixel/params.shared.h"
#include "pipelines/trixel/voxelized_meshes.hpp"

namespace tessera {

/// Who drew a trixel.
struct Owner {
    NodeId node;
    std::uint64_t entity = 0;
    bool mesh = false;
};

/// One joint's share of one node's voxels.
struct PlacedVoxels {
    Owner owner;
    std::shared_ptr<const VoxelModel> model;
    int joint = 0;
    glm::mat3 linear{1};   // From the model to the canvas.
    glm::dvec3 offset{0};  // Voxels, rounded to the lattice.
    bool square = true;    // `linear` only swaps and flips axes.
    std::uint32_t lines = 0;
    std::shared_ptr<const glsl::Swaps> swaps;
};

/// The vertex attributes of one shape; shape.glsl says what they mean.
struct ShapeInstance {
    glm::vec4 rect;
    glm::vec4 origin;
    glm::vec4 least_block;
    glm::vec4 end_block;
    glm::mat3x4 from_block;
    glm::vec4 half_size;
    Pixel color;
    std::uint32_t source;
    std::uint32_t flags;

    [[nodiscard]] Rect trixels() const { return {{rect.x, rect.y}, {rect.z, rect.w}}; }
};

struct PlacedShape {
    Owner owner;
    const PlacedNode* node;
    ShapeInstance instance;
};

struct CanvasPlan {
    NodeId node;  // None for the main canvas.
    std::vector<std::size_t> children;
    glm::ivec2 offset{0};  // Of its origin on its parent, in trixels.
    int nearness = 0;      // Likewise, in cells.
    Rect area;             // The trixels that its images hold.
    Rect drawn;            // Those of them that anything may cover. If empty, it is not seen.
    std::vector<PlacedVoxels> voxels;
    std::vector<PlacedShape> shapes;
    Fingerprint state;  // Changes whenever its images would.
};

struct FramePlan {
    Lattice lattice;
    PicturePlace place;
    glsl::CanvasParams shading;
    glm::vec2 grid_from_pixel;
    bool solids_only = false;          // Glass voxels are left to be blended.
    std::vector<CanvasPlan> canvases;  // The main one first, and each before its children.

    /// The trixels that a box may cover.
    [[nodiscard]] Rect footprint(const PlacedVoxels& placed, const Bounds& bounds) const;
};

FramePlan plan_frame(const FrameInputs& inputs, std::span<const VoxelizedMesh> meshes);

}  // namespace tessera
