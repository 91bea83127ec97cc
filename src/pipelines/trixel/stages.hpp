// The stages of the trixel pipeline, after Irreden Engine's, in order. Each works on every canvas that changed.
#pragma once

#include "gpu/glsl.hpp"
#include "pipelines/trixel/canvas_set.hpp"
#include "present/backdrop.hpp"
#include "shading/lights.hpp"
#include "stages/products.hpp"

namespace tessera::trixel {

/// The frame's canvases, with the depth of the nearest voxel on each grid point.
struct CanvasAnchors {
    static constexpr const char* name = "canvas.anchors";

    const CanvasSet& canvases;
};

/// Plans the frame, uploads new voxels, and finds those depths.
class FindVoxelDepths {
public:
    CanvasAnchors operator()(const FrameContext& context);

private:
    std::vector<VoxelizedMesh> meshes_;
    CanvasSet canvases_;
};

/// The same canvases, with each trixel's colour, depth and id.
struct CanvasLayers {
    static constexpr const char* name = "canvas.layers";

    const CanvasSet& canvases;

    [[nodiscard]] const FramePlan& plan() const { return canvases.plan(); }
    [[nodiscard]] const CanvasPlan& main() const { return plan().canvases.front(); }
    [[nodiscard]] const CanvasImages& main_images() const { return canvases.images(main()); }
};

/// Clears the canvases, elects a voxel for each grid point, and fills in the trixels.
CanvasLayers color_voxels(const FrameContext& context, const CanvasAnchors& anchors);

/// Draws shapes, and then the x-ray tint of those that ask for it.
class DrawShapes {
public:
    void operator()(const FrameContext& context, CanvasLayers& layers);

private:
    gpu::Shader shader_for(const PlacedNode& node);

    // By their source. Whenever one is added, those that its frame does not draw are dropped.
    using Shaders = std::map<std::string, std::shared_ptr<const gpu::CompiledShader>>;
    Shaders kept_;
    Shaders drawn_;
};

/// Lays each canvas on its parent, under the depth test.
void composite(const FrameContext& context, CanvasLayers&& layers);

struct LitCanvas {
    static constexpr const char* name = "canvas.lit";

    Lights lights;
    gpu::ImageRef colors;  // Of the main canvas; none if nothing is on it.
};

/// Draws the shadow maps, and lights each trixel of the main canvas.
class Lighting {
public:
    LitCanvas operator()(const FrameContext& context, const CanvasLayers& layers);

private:
    ShadowMaps maps_;
    Redraw redraw_;
    gpu::ImageRef lit_;
};

/// What it takes to find the trixel under a pixel of the output, after the frame.
struct ShownCanvas {
    static constexpr const char* name = "canvas.shown";

    CanvasLayers layers;
    IsoCamera camera;
    glm::ivec2 output_size;
    int scale;
};

/// Shows each trixel of the main canvas as its triangle, over the background.
class DrawTriangles {
public:
    std::tuple<InternalPicture, ShownCanvas> operator()(const FrameContext& context, const CanvasLayers& layers,
                                                        const LitCanvas* lit);

private:
    Backdrop backdrop_;
    gpu::ImageRef picture_;
};

class DrawSpritesAndGlass {
public:
    void operator()(const FrameContext& context, const CanvasLayers& layers, const LitCanvas& lit,
                    InternalPicture& picture);

private:
    gpu::ImageRef depth_;
};

class DrawSurfaces {
public:
    PictureSurfaces operator()(const FrameContext& context, const CanvasLayers& layers, const LitCanvas& lit);

private:
    PictureSurfaces surfaces_;
};

/// How the main canvas maps to the picture.
glsl::TrianglesParams triangles_params(const FramePlan& plan);

/// For DrawTriangles: shows the canvas with outlines.
gpu::Draw outlined_triangles(const FrameContext& context, const CanvasLayers& layers, const LitCanvas& lit);

}  // namespace tessera::trixel
