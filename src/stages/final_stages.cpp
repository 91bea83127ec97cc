#include "stages/final_stages.hpp"

#include "present/glow.hpp"
#include "present/overlay.hpp"
#include "present/straighten.frag.hpp"
#include "present/text.hpp"
#include "present/upscale.hpp"
#include "stages/products.hpp"

namespace tessera {
namespace {

class AddEffects {
public:
    void operator()(const FrameContext& context, const Placing& placing, InternalPicture& picture) {
        if (std::exchange(picture.premultiplied, false))
            picture.filter(
                context, {.program = {.fragment = shaders::straighten_frag}, .bindings = {gpu::sampled(picture.image)}},
                straightened_);
        if (Glow::wanted(context.inputs.settings))
            picture.filter(context, glow_.draw(context.frame, context.inputs, placing.output_from_world, picture.image),
                           glowing_);
    }

private:
    Glow glow_;
    gpu::ImageRef straightened_;
    gpu::ImageRef glowing_;
};

class MatchPalette {
public:
    void operator()(const FrameContext& context, InternalPicture& picture) {
        const Settings::Palettes& palette = context.inputs.settings.palette;
        if (!palette.colors.empty())
            picture.filter(context, match_.draw(context.frame, palette, picture.pattern, picture.image), matched_);
    }

private:
    PaletteMatch match_;
    gpu::ImageRef matched_;
};

class Upscale {
public:
    EnlargedPicture operator()(const FrameContext& context, const Placing& placing, const Destination& destination,
                               InternalPicture&& picture) {
        const FrameInputs& inputs = context.inputs;
        if (!destination.image) {
            if (inputs.size == inputs.output_size && placing.factor == glm::vec2(1)) return {picture.image};
            context.device().ensure(enlarged_, {.size = inputs.output_size});
        }
        const gpu::ImageRef& output = destination.image ? destination.image : enlarged_;
        context.frame.run(gpu::DrawPass{
            .color = {output}, .draws = {upscaled(context.frame, picture.image, placing.factor, placing.overhang)}});
        return {output};
    }

private:
    gpu::ImageRef enlarged_;
};

void add_text(const FrameContext& context, const Placing& placing, EnlargedPicture& output) {
    draw_text(context.frame, context.inputs.scene.placed, context.inputs.settings.palette.colors,
              placing.output_from_world, output.image);
}

void add_overlay(const FrameContext& context, const Placing& placing, const Destination& destination,
                 EnlargedPicture& output) {
    draw_overlay(context.frame, *destination.overlay, context.inputs.settings.palette.colors, placing.output_from_world,
                 output.image);
}

}  // namespace

std::vector<StageDefinition> final_stages() {
    return {define_stage("effects", AddEffects()), define_stage("palette", MatchPalette()),
            define_stage("upscale", Upscale()), define_stage("text", &add_text), define_stage("overlay", &add_overlay)};
}

}  // namespace tessera
