#pragma once

#include <optional>
#include <vector>

#include "gpu/frame.hpp"
#include "shading/kept_drawing.hpp"
#include "splat/params.shared.h"
#include "splat/probe_tracker.hpp"
#include "support/redraw.hpp"

namespace tessera {

inline bool inspects_a_probe(const Settings& settings) {
    return settings.debug.view != Settings::Debug::Buffer::off &&
           settings.debug.view != Settings::Debug::Buffer::source;
}

/// One cubemap that a frame draws from. The stages know probes only by what this says of them.
struct Probe {
    Placement placement;
    Shell shell;                         // What it is to show.
    float cell = 1;                      // About the farthest that the camera strays from it, in scene units.
    bool stable = true;                  // False for the eye probe, which gives way to the others and has no outlines.
    bool splatted = true;                // Drawn as quads.
    bool ahead_of_need = false;          // Not shown yet, and made a face at a time.
    glm::vec2 thresholds{0, 1};          // Its share of the crossfade's dither.
    std::optional<Placement> successor;  // The probe whose texels that dither follows, if not its own.
    std::size_t lighting = 0;            // Which of the frame's shadow anchors it uses.
    std::optional<int> inspected;        // A face that is wanted whole, wherever the camera looks.

    /// The eye probe is always somewhere new, so it is known by its role and leaves the others' layers alone.
    [[nodiscard]] Fingerprint identity() const {
        return stable ? Fingerprint::of(placement, shell) : Fingerprint::of(0);
    }
};

/// What one layer of the probe images holds, as each stage last left it.
struct Layer {
    Fingerprint viewpoint;
    Rect region;
    KeptDrawing::Record captured;
    Redraw masked, merged, relieved, lit;
};

/// A face that this frame needs.
struct Face {
    Probe probe;
    glsl::FaceParams params;
    glm::mat3 axes;       // In world space.
    Viewpoint viewpoint;  // Gutter included.
    Rect needed;          // Texels that the camera may see, in whole tiles if it is splatted.
    Layer* layer;
    Contents contents;

    [[nodiscard]] glm::ivec2 stored_size() const {
        return glm::ivec2(static_cast<int>(params.size) + 2 * glsl::gutter);
    }
    /// The kept region and `border` texels more, as pixels of the probe images.
    [[nodiscard]] Rect area(int border) const { return layer->region.grown(border).moved(glm::ivec2(glsl::gutter)); }
    /// The pixels of the probe images within `border` of each thing that may move.
    [[nodiscard]] std::vector<Footprint> movers(int border) const {
        return footprints(contents.movers, viewpoint, stored_size(), border);
    }
    [[nodiscard]] glsl::TexelSpace space() const {
        const float step = 2 / params.size;
        return {{glm::vec4(axes[0] * step, 0), glm::vec4(axes[1] * step, 0),
                 glm::vec4(axes * glsl::ray_through(glm::vec2(-glsl::gutter), params.size), 0),
                 glm::vec4(0, 0, 0, 1 / params.near_clip)},
                params.layer};
    }
    /// The change in nearness that moves a point by one texel when it is seen from a cell away.
    [[nodiscard]] float nearness_per_parallax() const { return 2 / params.size * params.near_clip / probe.cell; }
    /// A point's position in face space.
    [[nodiscard]] glm::vec3 locate(glm::vec3 point) const { return (point - probe.placement.origin) * axes; }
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
    /// The first face of each of the planned probes, whether or not it is needed.
    [[nodiscard]] std::span<const glsl::FaceParams> first_faces() const { return first_faces_; }

    gpu::ImageRef gbuffer;
    gpu::ImageRef nearness;
    gpu::ImageRef facets;
    gpu::ImageRef quads;
    gpu::ImageRef
        tiles;  // For each tile: its number of quads, their least and greatest nearness, and whether it is not all sky.
    gpu::ImageRef relief;
    gpu::ImageRef lit;

private:
    void allocate(gpu::Device& device, const Settings::Probe& settings);

    std::vector<Fingerprint> slots_;  // The probe that each run of six layers holds.
    std::vector<Layer> layers_;
    std::vector<Face> faces_;
    std::vector<glsl::FaceParams> first_faces_;
};

}  // namespace tessera
