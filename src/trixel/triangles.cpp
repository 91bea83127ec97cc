#include "shading/color.shared.h"
#include "trixel/stages.hpp"
#include "trixel/triangles.frag.hpp"

namespace tessera {

glsl::TrianglesParams triangles_params(const FramePlan& plan, const Settings& settings) {
    const CanvasPlan& canvas = plan.canvases.front();
    const Rect drawn = canvas.drawn.moved(-canvas.area.min);
    const glm::vec4 background(glsl::display_from_linear(settings.trixel.background, 0), 1);
    return {plan.grid_from_pixel,
            glm::vec2(plan.place.corner) * plan.grid_from_pixel,
            canvas.area.min,
            {drawn.min, drawn.max - 1},
            settings.output.transparent ? glm::vec4(0) : glm::round(background * 255.0f) / 255.0f};
}

void show_triangles(gpu::Frame& frame, const CanvasSet& canvases, const glsl::TrianglesParams& params,
                    const gpu::ImageRef& picture) {
    const CanvasPlan& canvas = canvases.plan().canvases.front();
    const Rect all{.max = gpu::spec_of(picture).size};
    const auto pixel_of = [&](glm::ivec2 trixel) {
        return glm::ivec2(glm::floor((glm::vec2(trixel) - params.grid_origin) / params.grid_from_pixel));
    };
    gpu::DrawPass pass{.color = {.image = picture, .clear = params.background}};
    if (!canvas.drawn.empty()) {
        const CanvasImages& images = canvases.images(canvas);
        images.covered.draw(pass,
                            {.program = {.fragment = shaders::triangles_frag},
                             .bindings = {frame.uniforms(params), gpu::sampled(images.colors)}},
                            // Footprints have a margin, so cutting the triangles' tips off a band loses nothing.
                            [&](const Rect& band) {
                                return Rect{pixel_of(band.min), pixel_of(band.max)}.clipped(all);
                            });
    }
    frame.run(pass);
}

}  // namespace tessera
