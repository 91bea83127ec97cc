#include "shading/direct.hpp"

#include "shading/direct.frag.hpp"

namespace tessera {

MeshPass direct_pass(const FrameContext& context, const Lights& lights, const Shading& shading,
                     const Viewpoint& viewpoint, const glsl::ParallelHaze& haze) {
    return {viewpoint, Frustum(viewpoint), shaders::direct_frag,
            lights.bind(context, shading, {context.frame.uniforms(haze)}), shading.variant};
}

}  // namespace tessera
