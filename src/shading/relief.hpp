#pragma once

#include "gpu/frame.hpp"
#include "scene/shot.hpp"
#include "shading/relief.shared.h"

namespace tessera {

glsl::OutlineParams outline_params(const Settings& settings);

/// Finds the outlines and the occlusion of one layer of a G-buffer.
struct ReliefPass {
    /// `features` limits what the settings may ask for.
    ReliefPass(const Settings& settings, const glsl::TexelSpace& space, std::uint32_t features);

    /// How many texels from a change the relief can differ.
    [[nodiscard]] int reach() const { return (variant & glsl::relief_occlusion) != 0 ? params.radius : 1; }
    [[nodiscard]] gpu::Draw draw(gpu::Frame& frame, const gpu::ImageRef& gbuffer, const gpu::ImageRef& nearness) const;

    glsl::ReliefParams params;
    std::uint32_t variant;
};

}  // namespace tessera
