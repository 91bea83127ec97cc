#include "pipelines/trixel/stages.hpp"
#include "pipelines/trixel/triangles.frag.hpp"
#include "pipelines/trixel/triangles.vert.hpp"
#include "shading/daylight.hpp"

namespace tessera::trixel {

namespace {

/// With no `background`, it leaves the gaps alone.
gpu::Draw plain_triangles(gpu::Frame& frame, const FramePlan& plan, const gpu::ImageRef& colors,
                          std::optional<glm::vec4> background) {
    const glsl::PlainTrianglesParams params{triangles_params(plan), background.value_or(glm::vec4(0))};
    return {.program = {shaders::triangles_vert, shaders::triangles_frag, background ? 1U : 0U},
            .bindings = {frame.uniforms(params).used_by(gpu::Binding::Users::vertex), gpu::sampled(colors)}};
}

/// Adds `draw` to `pass`, on just the parts of the picture that the main canvas may cover.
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

}  // namespace

glsl::TrianglesParams triangles_params(const FramePlan& plan) {
    const CanvasPlan& canvas = plan.canvases.front();
    const Rect drawn = canvas.drawn.moved(-canvas.area.min);
    return {plan.grid_from_pixel,
            glm::vec2(plan.place.corner) * plan.grid_from_pixel,
            canvas.area.min,
            {drawn.min, drawn.max - 1}};
}

std::tuple<InternalPicture, ShownCanvas> DrawTriangles::operator()(const FrameContext& context,
                                                                   const CanvasLayers& layers, const LitCanvas* lit) {
    const FrameInputs& inputs = context.inputs;
    const FramePlan& plan = layers.plan();
    const glm::vec4 flat = flat_background(inputs, inputs.settings.trixel.background, 0);
    gpu::DrawPass pass = backdrop_.start(context.frame, inputs, -world_from_voxel(inputs.iso.unturned(glm::dvec3(1))),
                                         flat, InternalPicture::fit(context, picture_));
    if (!layers.main().drawn.empty()) {
        show_triangles(pass, layers.canvases,
                       lit && inputs.settings.trixel.outlines
                           ? outlined_triangles(context, layers, *lit)
                           : plain_triangles(context.frame, plan, lit ? lit->colors : layers.main_images().colors,
                                             pass.draws.empty() ? std::optional(flat) : std::nullopt));
    }
    context.frame.run(pass);

    constexpr double dither_period = 4;
    const glm::dvec2 origin = glm::round(inputs.iso.pixels_for(inputs.iso.unturned(plan.place.origin)));
    return {{picture_, {.offset = glm::mod(origin, dither_period) + glm::dvec2(plan.place.corner)}},
            {layers, inputs.iso, inputs.output_size, inputs.settings.trixel.scale}};
}

}  // namespace tessera::trixel
