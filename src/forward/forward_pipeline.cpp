#include "forward/forward_pipeline.hpp"

#include "forward/forward.frag.hpp"
#include "forward/forward.shared.h"
#include "shading/color.shared.h"
#include "shading/mesh_draws.hpp"
#include "shading/sunlight.hpp"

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
    void forget() override { sunlight_ = {}; }

private:
    void cast_shadows(StageContext& context) {
        lighting_ = sunlight_.update(context.frame, context.assets, context.shot,
                                     std::array{ShadowAnchor{context.shot.camera.position}})[0];
    }

    void draw(StageContext& context) {
        const Shot& shot = context.shot;
        const Settings& settings = shot.settings;
        const glsl::ForwardParams params{lighting_.relative_to(shot.camera.position), settings.output.gamma};
        const MeshPass meshes{shot.viewpoint(),
                              Frustum(shot.viewpoint()),
                              shaders::forward_frag,
                              {context.frame.uniforms(params), gpu::sampled(sunlight_.maps())},
                              static_cast<std::uint32_t>(settings.shadow.filter)};
        const glm::vec4 sky(glsl::display_from_linear(settings.sky.flat, params.gamma), 1);
        context.frame.device().ensure(depth_, {.size = shot.size, .format = gpu::Format::depth});
        context.frame.run(gpu::DrawPass{.color = {.image = context.publish(picture_image, picture_),
                                                  .clear = settings.output.transparent ? glm::vec4(0) : sky},
                                        .depth = {.image = depth_, .clear = glm::vec4(0)},
                                        .draws = mesh_draws(context.frame, context.assets, shot, meshes)});
    }

    Sunlight sunlight_;
    Lighting lighting_;
    gpu::ImageRef picture_;
    gpu::ImageRef depth_;
};

}  // namespace

std::unique_ptr<Pipeline> make_forward_pipeline() { return std::make_unique<ForwardPipeline>(); }

}  // namespace tessera
