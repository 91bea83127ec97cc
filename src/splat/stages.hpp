// The stages of texel splatting (Ebert, 2026), in order. Each is in the file of its name, with its shaders beside it.
// The first four work on a probe's faces, and redo only the parts that are out of date.
#pragma once

#include "shading/lights.hpp"
#include "splat/probe_set.hpp"
#include "stages/pipeline.hpp"

namespace tessera {

/// How many texels from a change the edge mask can differ.
constexpr int edge_reach = 3;

/// How much nearness the eye probe gives up to the stable ones.
inline float eye_bias(const Shot& shot) { return shot.settings.eye.bias * shot.settings.probe.near_clip; }

/// A quad must stay in front of the surface that it stands for, which the fill draws: by as much as it may lie off it.
/// This is the factor and the offset that bring its depth forward.
inline glm::vec2 depth_lead(const Shot& shot, const Probe& probe) {
    const Settings& settings = shot.settings;
    const float step = 2 / static_cast<float>(settings.probe.size);
    if (!settings.fill.stable) return {1, 0};
    return {1 + 2 * step,
            std::min((settings.edge.parallax + settings.splat.merge) * step * shot.near_clip() / probe.cell, 0.25f)};
}

inline Detail probe_detail(const Settings& settings, const Probe& probe) {
    return {.center = probe.placement.origin,
            .error_per_unit = settings.probe.detail * 2 / static_cast<float>(settings.probe.size)};
}

/// Draws the scene's surfaces and their nearness into each face.
void capture(StageContext& context, const ProbeSet& probes, KeptDrawing& drawing);

/// Finds the sides on which each texel joins its neighbour, and its slope.
void mask_edges(StageContext& context, const ProbeSet& probes);

/// Lists each tile's quads, one for each square of texels that lie in a plane.
void merge_quads(StageContext& context, const ProbeSet& probes);

/// Gives each texel its colour: outlines, occlusion, light, shadow and bands, or the sky.
void light_texels(StageContext& context, const ProbeSet& probes, const Lights& lights);

/// Draws the quads that the camera can see, and notes at each pixel which texel won it.
class Splatter {
public:
    void draw(StageContext& context, const ProbeSet& probes);

    gpu::ImageRef addresses;
    gpu::ImageRef depth;

private:
    gpu::BufferRef quad_indices_;
};

/// Colours each pixel from its texel, or from the eye probe where there is none, and adds haze and gamma.
/// For a palette's dither, it notes each pixel's texel too.
void resolve(StageContext& context, const ProbeSet& probes, const Splatter& splats, const gpu::ImageRef& picture,
             gpu::ImageRef& shown_texels);

/// Shows the inspected face, as `debug.view` asks.
void inspect(StageContext& context, const ProbeSet& probes, const gpu::ImageRef& picture);

}  // namespace tessera
