#pragma once

#include <vector>

#include "scene/shot.hpp"
#include "shading/asset_cache.hpp"

namespace tessera {

struct MeshPass {
    Viewpoint viewpoint;
    Frustum frustum;
    gpu::Shader fragment;                // It includes surface.glsl. None draws depth alone.
    std::vector<gpu::Binding> bindings;  // The fragment shader's own.
    std::uint32_t variant = 0;           // Likewise.
};

/// The draws for every cluster that the frustum reaches, always in the same order.
std::vector<gpu::Draw> mesh_draws(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const MeshPass& pass);

}  // namespace tessera
