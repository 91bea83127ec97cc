#pragma once

#include "gpu/frame.hpp"
#include "shading/lines.shared.h"
#include "snapshot/frame_inputs.hpp"

namespace tessera {

glsl::OutlineParams outline_params(const Settings& settings);

/// Finds the outlines and the occlusion of one layer of a G-buffer.
struct LinesPass {
    /// `features` limits what the settings may ask for.
    LinesPass(const Settings& settings, const glsl::TexelSpace& space, std::uint32_t features);

    /// How many texels from a change the result can differ. An outline outside an object borrows from a texel farther.
    [[nodiscard]] int reach() const { return ((variant & glsl::lines_ambient_occlusion) != 0 ? params.radius : 1) + 1; }
    [[nodiscard]] gpu::Draw draw(gpu::Frame& frame, const gpu::ImageRef& gbuffer, const gpu::ImageRef& nearness) const;

    glsl::LinesParams params;
    std::uint32_t variant;
};

}  // namespace tessera
