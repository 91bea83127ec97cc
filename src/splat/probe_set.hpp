#pragma once

#include <optional>
#include <vector>

#include "gpu/frame.hpp"
#include "splat/params.shared.h"
#include "splat/probe_tracker.hpp"

namespace tessera {

/// One cubemap that a frame draws from. The stages know probes only by what this says of them.
struct Probe {
    Placement placement;
    float cell = 1;                // About the farthest that the camera strays from it, in scene units.
    bool stable = true;            // False for the eye probe, which gives way to the others and has no outlines.
    bool splatted = true;          // Drawn as quads.
    glm::vec2 thresholds{0, 1};    // Its share of the crossfade's dither.
    std::size_t lighting = 0;      // Which of the frame's shadow anchors it uses.
    std::optional<int> inspected;  // A face that is wanted whole, wherever the camera looks.
};

/// What one layer of the probe images holds. Each stage compares its own digest with what it would now make.
struct Layer {
    Rect region;
    Fingerprint viewpoint;
    Fingerprint contents;
    Fingerprint captured, masked, merged, lit;
};

/// A face that this frame needs.
struct Face {
    Probe probe;
    glsl::FaceParams params;
    glm::mat3 axes;       // In world space.
    Viewpoint viewpoint;  // Gutter included.
    Rect needed;          // Texels that the camera may see, in whole tiles if it is splatted.
    Layer* layer;

    /// The kept region and `border` texels more, as pixels of the probe images.
    [[nodiscard]] Rect area(int border) const { return layer->region.grown(border).moved(glm::ivec2(glsl::gutter)); }
    [[nodiscard]] Frustum frustum() const {
        return {viewpoint, area(glsl::gutter), glm::ivec2(static_cast<int>(params.size) + 2 * glsl::gutter)};
    }
    /// The change in nearness that moves a point by one texel when it is seen from a cell away.
    [[nodiscard]] float nearness_per_parallax() const { return 2 / params.size * params.near_clip / probe.cell; }
    /// The camera's position in face space.
    [[nodiscard]] glm::vec3 locate(const Camera& camera) const {
        return (camera.position - probe.placement.origin) * axes;
    }
};

inline Rect tiles_of(const Rect& texels) {
    return {texels.min / glsl::tile_size, (texels.max + glsl::tile_size - 1) / glsl::tile_size};
}

/// Every probe's faces, as layers of a few array images; texels.glsl gives their formats. A probe keeps its layers
/// for as long as it is wanted, whatever its role.
class ProbeSet {
public:
    /// Finds the parts of faces that the camera can see, and the layers that hold or will hold them.
    void plan(gpu::Device& device, const Shot& shot, std::span<const Probe> probes);

    [[nodiscard]] std::span<const Face> faces() const { return faces_; }

    gpu::ImageRef gbuffer;
    gpu::ImageRef nearness;
    gpu::ImageRef facets;
    gpu::ImageRef quads;
    gpu::ImageRef tiles;  // For each tile: its number of quads, and their least and greatest nearness.
    gpu::ImageRef lit;

private:
    void allocate(gpu::Device& device, int size, std::size_t probes);

    std::vector<Fingerprint> slots_;  // The placement that each run of six layers holds.
    std::vector<Layer> layers_;
    std::vector<Face> faces_;
};

}  // namespace tessera
