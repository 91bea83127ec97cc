#include "ortho/ortho_pipeline.hpp"

#include "ortho/stages.hpp"
#include "present/backdrop.hpp"
#include "shading/daylight.hpp"

namespace tessera {
namespace {

int scale_of(glm::ivec2 output_size, const Settings& settings) {
    constexpr int usual_lines = 240;
    return settings.ortho.scale > 0 ? settings.ortho.scale
                                    : static_cast<int>(choose_enlargement(output_size, usual_lines, true).factor.y);
}

PixelGrid grid_of(const Shot& shot) { return {shot, scale_of(shot.output_size, shot.settings)}; }

class OrthoPipeline final : public Pipeline {
public:
    std::vector<StageDefinition> stages() override {
        return {{"shadow", {}, {"sun.shadows"}, [this](StageContext& context) { cast_shadows(context); }},
                {"capture",
                 {"sun.shadows"},
                 {"tiles.gbuffer"},
                 [this](StageContext& context) {
                     tiles_.plan(context.frame.device(), context.shot, grid_of(context.shot));
                     capture_tiles(context.frame, context.assets, context.shot, tiles_, drawing_);
                 }},
                {"lighting",
                 {"tiles.gbuffer"},
                 {"tiles.lit"},
                 [this](StageContext& context) {
                     light_tiles(context.frame, context.assets, context.shot, tiles_, lights_);
                 }},
                {"assemble", {"tiles.lit"}, {picture_image}, [this](StageContext& context) { assemble(context); }}};
    }

    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const override {
        return scrolling_enlargement(output_size, scale_of(output_size, settings));
    }

    [[nodiscard]] glm::ivec2 overhang(const Shot& shot) const override { return grid_of(shot).overhang; }

    [[nodiscard]] glm::dmat4 output_from_world(const Shot& shot) const override {
        const PixelGrid grid = grid_of(shot);
        const auto scale = static_cast<double>(scale_of(shot.output_size, shot.settings));
        glm::dmat4 matrix(glm::dmat3(scale, 0, 0, 0, scale, 0, 0, 0, 0) * grid.pixel_from_world);
        matrix[3] = {-glm::dvec2(grid.corner) * scale - glm::dvec2(grid.overhang), 0, 1};
        return matrix;
    }

    [[nodiscard]] Viewpoint viewpoint(const Shot& shot) const override {
        const PixelGrid grid = grid_of(shot);
        return grid.viewpoint(grid.corner, shot.size);
    }

    Viewpoint draw_surfaces(StageContext& context, const gpu::DrawPass& pass) override {
        assemble_surfaces(context.frame, tiles_, pass);
        return viewpoint(context.shot);
    }

    void follow(Shot& shot) override {
        if (!shot.settings.ortho.snap_objects || std::ranges::none_of(shot.parts->list, &Part::mover)) return;
        snapped_ = grid_of(shot).with_movers_snapped(*shot.parts);
        shot.parts = &snapped_;
    }

    void forget() override {
        lights_ = {};
        tiles_ = {};
        backdrop_ = {};
    }

private:
    void cast_shadows(StageContext& context) {
        const Shot& shot = context.shot;
        lights_.update(context.frame, context.assets, shot,
                       std::array{anchor_in_sight(viewpoint(shot), shot.parts->bounds)});
    }

    void assemble(StageContext& context) {
        const Shot& shot = context.shot;
        const glm::vec4 flat = flat_background(shot, shot.settings.sky.flat, shot.settings.output.gamma);
        assemble_tiles(context.frame, shot, tiles_,
                       backdrop_.start(context.frame, shot, shot.camera.forward(), flat,
                                       context.publish(picture_image, picture_)));
        context.pattern.offset = grid_of(shot).corner;
    }

    Parts snapped_;
    Lights lights_;
    TileSet tiles_;
    KeptDrawing drawing_;
    Backdrop backdrop_;
    gpu::ImageRef picture_;
};

}  // namespace

std::unique_ptr<Pipeline> make_ortho_pipeline() { return std::make_unique<OrthoPipeline>(); }

}  // namespace tessera
