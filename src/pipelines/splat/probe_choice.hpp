#pragma once

#include <vector>

#include "pipelines/splat/probe.hpp"
#include "shading/sunlight.hpp"

namespace tessera {

/// The probes that one frame needs, in drawing order, and where their light is wanted.
struct ProbeChoice {
    static constexpr const char* name = "probe.choice";

    std::vector<Probe> probes;
    std::vector<ShadowAnchor> anchors;
    /// The probe of each level, finest first. Outside a fade they are the same.
    std::vector<std::size_t> current;
    std::vector<std::size_t> previous;
    float progress = 1;
};

ProbeChoice choose_probes(const FrameInputs& inputs, const ProbeTracker& tracker);

}  // namespace tessera
