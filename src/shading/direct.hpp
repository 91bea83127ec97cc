#pragma once

#include "shading/air.shared.h"
#include "shading/lights.hpp"

namespace tessera {

/// Meshes that are lit pixel by pixel as they are drawn.
MeshPass direct_pass(const FrameContext& context, const Lights& lights, const Shading& shading,
                     const Viewpoint& viewpoint, const glsl::ParallelHaze& haze = {});

}  // namespace tessera
