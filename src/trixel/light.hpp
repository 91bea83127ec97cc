#pragma once

#include "shading/lights.hpp"
#include "stages/pipeline.hpp"
#include "trixel/canvas_set.hpp"

namespace tessera {

/// Brings the shared shading to the main canvas.
class TrixelLight {
public:
    /// Draws the shadow maps, and lights each trixel.
    void light(StageContext& context, const CanvasSet& canvases);

    /// The main canvas's colours: lit, if this frame lit them.
    [[nodiscard]] const gpu::ImageRef& colors(const StageContext& context, const CanvasSet& canvases) const;
    /// Shows the canvas with outlines.
    [[nodiscard]] gpu::Draw outlined(StageContext& context, const CanvasSet& canvases) const;
    void draw_sprites_and_glass(StageContext& context, const CanvasSet& canvases);

    /// As Pipeline::draw_surfaces.
    Viewpoint draw_surfaces(StageContext& context, const CanvasSet& canvases, gpu::DrawPass pass) const;

private:
    [[nodiscard]] gpu::Draw draw(StageContext& context, const CanvasSet& canvases, gpu::Shader shader,
                                 const Shading& shading, const gpu::ImageRef& colors) const;

    Lights lights_;
    Redraw redraw_;
    gpu::ImageRef lit_;
    gpu::ImageRef depth_;
};

}  // namespace tessera
