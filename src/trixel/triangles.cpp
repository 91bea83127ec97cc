#include "trixel/stages.hpp"
#include "trixel/triangles.frag.hpp"
#include "trixel/triangles.vert.hpp"

namespace tessera {

glsl::TrianglesParams triangles_params(const FramePlan& plan) {
    const CanvasPlan& canvas = plan.canvases.front();
    const Rect drawn = canvas.drawn.moved(-canvas.area.min);
    return {plan.grid_from_pixel,
            glm::vec2(plan.place.corner) * plan.grid_from_pixel,
            canvas.area.min,
            {drawn.min, drawn.max - 1}};
}

gpu::Draw plain_triangles(gpu::Frame& frame, const FramePlan& plan, const gpu::ImageRef& colors,
                          std::optional<glm::vec4> background) {
    const glsl::PlainTrianglesParams params{triangles_params(plan), background.value_or(glm::vec4(0))};
    return {.program = {shaders::triangles_vert, shaders::triangles_frag, background ? 1U : 0U},
            .bindings = {frame.uniforms(params).used_by(gpu::Binding::Users::vertex), gpu::sampled(colors)}};
}

void show_triangles(gpu::DrawPass& pass, const CanvasSet& canvases, const gpu::Draw& draw) {
    const glsl::TrianglesParams params = triangles_params(canvases.plan());
    const Rect all{.max = gpu::spec_of(pass.color.image).size};
    const auto pixel_of = [&](glm::ivec2 trixel) {
        return glm::ivec2(glm::floor((glm::vec2(trixel) - params.grid_origin) / params.grid_from_pixel));
    };
    // Footprints have a margin, so cutting the triangles' tips off a band loses nothing.
    canvases.images(canvases.plan().canvases.front()).covered.draw(pass, draw, [&](const Rect& band) {
        return Rect{pixel_of(band.min), pixel_of(band.max)}.clipped(all);
    });
}

}  // namespace tessera
