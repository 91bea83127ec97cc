#pragma once

#include <optional>

#include "pipelines/splat/probe_tracker.hpp"
#include "shading/mesh_draws.hpp"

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

    /// The eye probe is always somewhere new, so it is known by its role.
    [[nodiscard]] Fingerprint identity() const {
        return stable ? Fingerprint::of(placement, shell) : Fingerprint::of(0);
    }
};

inline Detail probe_detail(const Settings& settings, const Probe& probe) {
    return {.center = probe.placement.origin,
            .error_per_unit = settings.probe.detail * 2 / static_cast<float>(settings.probe.size)};
}

}  // namespace tessera
