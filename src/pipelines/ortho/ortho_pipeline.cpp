#include "pipelines/ortho/ortho_pipeline.hpp"

#include "pipelines/ortho/stages.hpp"

namespace tessera {
namespace {

int scale_of(glm::ivec2 output_size, const Settings& settings) {
    constexpr int usual_lines = 240;
    return settings.ortho.scale > 0 ? settings.ortho.scale
                                    : static_cast<int>(choose_enlargement(output_size, usual_lines, true).factor.y);
}

PixelGrid grid_of(const FrameInputs& inputs) { return {inputs, scale_of(inputs.output_size, inputs.settings)}; }

/// A parallel camera's height and focus stand for each other, and for the scale of what it studies.
Camera with_height(Camera camera, const FrameInputs& inputs) {
    constexpr float usual_focus = 12;  // Metres.
    const float density = inputs.settings.ortho.density;
    const float per_unit = 2 * std::tan(camera.fov_y / 2);
    if (camera.height == 0)
        camera.height =
            per_unit * (camera.focus > 0 ? camera.focus : usual_focus * (inputs.metre > 0 ? inputs.metre : 1));
    camera.position += camera.forward() * camera.focus;  // So that squashing the world keeps the subject in the middle.
    camera.focus = (density > 0 ? static_cast<float>(inputs.size.y) / density : camera.height) / per_unit;
    return camera;
}

class OrthoPipeline final : public Pipeline {
public:
    PipelineStages stages() override {
        return {.plan = define_stage("plan", [](const FrameContext& context) { return grid_of(context.inputs); }),
                .listed = {define_stage("shadow", ortho::CastShadows()), define_stage("capture", ortho::Capture()),
                           define_stage("lighting", ortho::Lighting()), define_stage("assemble", ortho::Assemble())},
                .surfaces = define_stage("surfaces", ortho::AssembleSurfaces())};
    }

    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const override {
        return scrolling_enlargement(output_size, scale_of(output_size, settings));
    }

    void aim(FrameInputs& inputs, const AnyCamera& camera) const override {
        Pipeline::aim(inputs, camera);
        inputs.camera = with_height(inputs.camera, inputs);
        inputs.parallel = true;
    }

    void place_movers(FrameInputs& inputs) override {
        if (!inputs.settings.ortho.snap_objects) return;
        snapped_.replace(inputs.scene.items,
                         [grid = grid_of(inputs)](const DrawItem& mover) { return grid.snap(mover.pivot); });
    }

    [[nodiscard]] Placing placing(const FrameInputs& inputs) const override {
        const PixelGrid grid = grid_of(inputs);
        const auto scale = static_cast<double>(scale_of(inputs.output_size, inputs.settings));
        glm::dmat4 matrix(glm::dmat3(scale, 0, 0, 0, scale, 0, 0, 0, 0) * grid.pixel_from_world);
        matrix[3] = {-glm::dvec2(grid.corner) * scale - glm::dvec2(grid.overhang), 0, 1};
        return {glm::vec2(static_cast<float>(scale)), grid.overhang, matrix};
    }

    [[nodiscard]] Viewpoint viewpoint(const FrameInputs& inputs) const override {
        const PixelGrid grid = grid_of(inputs);
        return grid.viewpoint(grid.corner, inputs.size);
    }

private:
    ShiftedMovers snapped_;
};

}  // namespace

std::unique_ptr<Pipeline> make_ortho_pipeline() { return std::make_unique<OrthoPipeline>(); }

}  // namespace tessera
