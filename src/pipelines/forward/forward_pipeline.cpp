#include "pipelines/forward/forward_pipeline.hpp"

#include "shading/daylight.hpp"
#include "shading/direct.hpp"

namespace tessera {
namespace {

class CastShadows {
public:
    Lights operator()(const FrameContext& context) {
        return {context, std::array{ShadowAnchor{context.inputs.camera.position}}, maps_};
    }

private:
    ShadowMaps maps_;
};

class DrawMeshes {
public:
    InternalPicture operator()(const FrameContext& context, const Lights& lights) {
        const FrameInputs& inputs = context.inputs;
        Shading shading = lights.shading(inputs, 0, inputs.viewpoint(), inputs.size);
        shading.variant |= glsl::shade_plain;
        shading.params.style.lamp_steps = 0;
        shading.params.style.hard_shadows = 0;
        MeshPass meshes = direct_pass(context, lights, shading, inputs.viewpoint());
        meshes.detail.center = inputs.camera.position;

        InternalPicture picture{InternalPicture::fit(context, color_)};
        context.device().ensure(depth_, {.size = inputs.size, .format = gpu::Format::depth});
        context.frame.run(gpu::DrawPass{
            .color = {.image = color_,
                      .clear = flat_background(inputs, inputs.settings.sky.flat, inputs.settings.output.gamma)},
            .depth = {.image = depth_, .clear = glm::vec4(0)},
            .draws = mesh_draws(context, meshes)});
        if (inputs.has_glass()) picture.blend_glass(context, meshes, depth_);
        return picture;
    }

private:
    gpu::ImageRef color_;
    gpu::ImageRef depth_;
};

class ForwardPipeline final : public Pipeline {
public:
    PipelineStages stages() override {
        return {.listed = {define_stage("shadow", CastShadows()), define_stage("forward", DrawMeshes())},
                .surfaces = surfaces_from_camera()};
    }
    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& /*settings*/) const override {
        return {output_size, {1, 1}};
    }
};

}  // namespace

std::unique_ptr<Pipeline> make_forward_pipeline() { return std::make_unique<ForwardPipeline>(); }

}  // namespace tessera
