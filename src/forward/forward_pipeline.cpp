#include "forward/forward_pipeline.hpp"

#include "shading/daylight.hpp"
#include "shading/direct.hpp"

namespace tessera {
namespace {

class ForwardPipeline final : public Pipeline {
public:
    std::vector<StageDefinition> stages() override {
        return {{"shadow", {}, {"sun.shadows"}, [this](StageContext& context) { cast_shadows(context); }},
                {"forward", {"sun.shadows"}, {picture_image}, [this](StageContext& context) { draw(context); }}};
    }
    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& /*settings*/) const override {
        return {output_size, {1, 1}};
    }
    void forget() override { lights_ = {}; }

private:
    void cast_shadows(StageContext& context) {
        lights_.update(context.frame, context.assets, context.shot,
                       std::array{ShadowAnchor{context.shot.camera.position}});
    }

    void draw(StageContext& context) {
        const Shot& shot = context.shot;
        Shading shading = lights_.shading(shot, 0, shot.viewpoint(), shot.size);
        shading.variant |= glsl::shade_plain;
        shading.params.style.lamp_steps = 0;
        shading.params.style.hard_shadows = 0;
        MeshPass meshes = direct_pass(context.frame, shot, lights_, shading, shot.viewpoint());
        meshes.detail.center = shot.camera.position;
        context.frame.device().ensure(depth_, {.size = shot.size, .format = gpu::Format::depth});
        context.frame.run(
            gpu::DrawPass{.color = {.image = context.publish(picture_image, picture_),
                                    .clear = flat_background(shot, shot.settings.sky.flat, shot.settings.output.gamma)},
                          .depth = {.image = depth_, .clear = glm::vec4(0)},
                          .draws = mesh_draws(context.frame, context.assets, shot, meshes)});
        if (shot.has_glass()) context.blend_glass(meshes, depth_);
    }

    Lights lights_;
    gpu::ImageRef picture_;
    gpu::ImageRef depth_;
};

}  // namespace

std::unique_ptr<Pipeline> make_forward_pipeline() { return std::make_unique<ForwardPipeline>(); }

}  // namespace tessera
