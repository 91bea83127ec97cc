#include "pipelines/trixel/composite.frag.hpp"
#include "pipelines/trixel/stages.hpp"

namespace tessera::trixel {

void composite(const FrameContext& context, CanvasLayers&& layers) {
    gpu::Frame& frame = context.frame;
    const CanvasSet& canvases = layers.canvases;
    const auto drawings = canvases.drawings();
    for (auto parent = drawings.rbegin(); parent != drawings.rend(); ++parent) {
        gpu::DrawPass pass = parent->pass();
        for (const std::size_t index : parent->plan->children) {
            const CanvasPlan& child = canvases.plan().canvases[index];
            const CanvasImages& images = canvases.images(child);
            const glsl::CompositeParams params{parent->plan->area.min - child.offset - child.area.min, child.nearness};
            pass.draws.push_back({.program = {.fragment = shaders::composite_frag},
                                  .bindings = {frame.uniforms(params), gpu::sampled(images.colors),
                                               gpu::sampled(images.ids), gpu::sampled(images.depths)},
                                  .scissor = parent->texels(child.drawn.moved(child.offset))});
        }
        if (!pass.draws.empty()) frame.run(pass);
    }
}

}  // namespace tessera::trixel
