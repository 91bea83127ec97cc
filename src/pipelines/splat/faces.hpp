#pragma once

#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/probe_choice.hpp"
#include "shading/kept_gbuffer.hpp"

namespace tessera {

/// A side of a probe that the camera can see into. If it is splatted, it is needed in whole tiles.
struct Face : Page {
    Probe probe;
    std::size_t probe_index = 0;  // In the ProbeChoice.
    int side = 0;
    glm::mat3 axes{1};    // In world space.
    float near_clip = 0;  // Scene units.

    /// Its side in texels, without the gutter.
    [[nodiscard]] float size() const { return static_cast<float>(stored_size.x - 2 * glsl::gutter); }
    [[nodiscard]] glsl::FaceParams params() const { return {layer, size(), near_clip, sky_nearness}; }
    /// The change in nearness that moves a point by one texel when it is seen from a cell away.
    [[nodiscard]] float nearness_per_parallax() const { return 2 / size() * near_clip / probe.cell; }
    /// A point's position in face space.
    [[nodiscard]] glm::vec3 locate(glm::vec3 point) const { return (point - probe.placement.origin) * axes; }
};

/// The tiles that hold a rectangle of a face's stored pixels.
inline Rect tiles_of(const Rect& stored) {
    return {(stored.min - glsl::gutter) / glsl::tile_size,
            (stored.max - glsl::gutter + glsl::tile_size - 1) / glsl::tile_size};
}

/// In scene units.
float near_clip_of(const FrameInputs& inputs, const Probe& probe);

/// In the probes' order. A stable probe's empty faces are left out.
std::vector<Face> faces_in_sight(const FrameInputs& inputs, const ProbeChoice& choice);

}  // namespace tessera
