#pragma once

#include "shading/occlusion.hpp"
#include "splat/probe_choice.hpp"
#include "splat/stages.hpp"

namespace tessera {

/// Shows what no probe can see, in the texels that the probes would give it if they could.
class Fill {
public:
    /// Draws the scene from the camera, behind the splats. A fragment that is left takes its probe's texel if the probe
    /// saw its surface, goes if the probe saw past it, and otherwise notes its surface as it is at that texel's centre.
    void draw(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats);

    /// Lights and outlines the noted surfaces, over the resolved picture.
    void shade(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats,
               const Lights& lights) const;

    /// Blends glass over the picture, in the same texels.
    void blend_glass(StageContext& context, const ProbeChoice& choice, const ProbeSet& probes, const Splatter& splats,
                     const Lights& lights) const;

private:
    gpu::ImageRef surfaces_;
    Occlusion occlusion_;
};

}  // namespace tessera
