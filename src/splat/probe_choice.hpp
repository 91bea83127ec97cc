#pragma once

#include <vector>

#include "shading/sunlight.hpp"
#include "splat/probe_set.hpp"

namespace tessera {

/// The probes that one frame needs, in drawing order, and where their light is wanted.
struct ProbeChoice {
    std::vector<Probe> probes;
    std::vector<ShadowAnchor> anchors;
    /// The probe of each level, finest first. Outside a fade they are the same.
    std::vector<std::size_t> current;
    std::vector<std::size_t> previous;
    float progress = 1;
};

ProbeChoice choose_probes(const Shot& shot, const ProbeTracker& tracker);

}  // namespace tessera
