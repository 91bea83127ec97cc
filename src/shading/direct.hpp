#pragma once

#include "shading/air.shared.h"
#include "shading/lights.hpp"

namespace tessera {

/// Meshes that are lit pixel by pixel as they are drawn.
MeshPass direct_pass(gpu::Frame& frame, const Shot& shot, const Lights& lights, const Shading& shading,
                     const Viewpoint& viewpoint, const glsl::ParallelHaze& haze = {});

}  // namespace tessera
