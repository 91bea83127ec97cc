#include "shading/direct.hpp"

#include "shading/direct.frag.hpp"

namespace tessera {

MeshPass direct_pass(gpu::Frame& frame, const Shot& shot, const Lights& lights, const Shading& shading,
                     const Viewpoint& viewpoint, const glsl::ParallelHaze& haze) {
    return {viewpoint, Frustum(viewpoint), shaders::direct_frag,
            lights.bind(frame, shot, shading, {frame.uniforms(haze)}), shading.variant};
}

}  // namespace tessera
