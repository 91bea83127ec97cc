// The stages of the trixel pipeline, after Irreden Engine's, in order. Each works on every canvas that changed.
#pragma once

#include "gpu/glsl.hpp"
#include "trixel/canvas_set.hpp"

namespace tessera {

/// Finds the depth of the nearest voxel on each grid point.
void find_voxel_depths(gpu::Frame& frame, const CanvasSet& canvases);

/// Clears the canvases, elects a voxel for each grid point, and fills in trixels' colours, depths and ids.
void color_voxels(gpu::Frame& frame, const CanvasSet& canvases);

/// Draws shapes, and then the x-ray tint of those that ask for it.
class ShapeDrawer {
public:
    void draw(gpu::Frame& frame, const CanvasSet& canvases);

private:
    gpu::Shader shader_for(const Node& node);

    // By their source. Whenever one is added, those that its frame does not draw are dropped.
    using Shaders = std::map<std::string, std::shared_ptr<const gpu::CompiledShader>>;
    Shaders kept_;
    Shaders drawn_;
};

/// Lays each canvas on its parent, under the depth test.
void composite(gpu::Frame& frame, const CanvasSet& canvases);

/// How the main canvas maps to the picture.
glsl::TrianglesParams triangles_params(const FramePlan& plan);

/// Shows each of the main canvas's `colors` as its triangle. With no `background`, it leaves the gaps alone.
gpu::Draw plain_triangles(gpu::Frame& frame, const FramePlan& plan, const gpu::ImageRef& colors,
                          std::optional<glm::vec4> background);
/// Adds `draw` to `pass`, on just the parts of the picture that the main canvas may cover.
void show_triangles(gpu::DrawPass& pass, const CanvasSet& canvases, const gpu::Draw& draw);

}  // namespace tessera
