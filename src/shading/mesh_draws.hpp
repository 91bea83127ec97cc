#pragma once

#include <vector>

#include "shading/frame_context.hpp"
#include "snapshot/queries.hpp"

namespace tessera {

/// What stands for a node in a tag.
std::uint32_t object_number(NodeId node);

/// How far a simplified mesh may stray: by `error`, and by `error_per_unit` more for each unit from `center`.
struct Detail {
    glm::vec3 center{0};
    float error = 0;
    float error_per_unit = 0;
};

/// One cluster of one instance.
struct ClusterDraw {
    glm::vec4 least;  // Its box, relative to the viewpoint.
    glm::vec4 greatest;
    glm::uvec4 run;  // First index, index count and instance.
};

struct MeshPass {
    Viewpoint viewpoint;
    Frustum frustum;
    gpu::Shader fragment;                // It includes surface.glsl. None draws depth alone.
    std::vector<gpu::Binding> bindings;  // The fragment shader's own.
    std::uint32_t variant = 0;           // Likewise.
    Detail detail{};
    Shell shell{};
    DrawItems::Which which = DrawItems::Which::all;
    glm::ivec2 pixels{0};  // Of a parallel picture, whose sprites then keep to whole ones.
    bool only_sprites = false;
    bool glass =
        false;  // Blends what is see-through, farthest from `detail.center` first, in place of drawing what is solid.
};

/// The draws for every cluster that the frustum reaches, always in the same order.
/// With `clusters`, each run is one cluster of one instance, and they are listed there too.
std::vector<gpu::Draw> mesh_draws(const FrameContext& context, const MeshPass& pass,
                                  std::vector<ClusterDraw>* clusters = nullptr);

}  // namespace tessera
