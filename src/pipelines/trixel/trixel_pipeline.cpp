#include "pipelines/trixel/trixel_pipeline.hpp"

#include "pipelines/trixel/pick.hpp"
#include "pipelines/trixel/stages.hpp"

namespace tessera {
namespace {

class TrixelPipeline final : public Pipeline {
public:
    PipelineStages stages() override {
        return {
            .listed = {define_stage("voxel_depth", trixel::FindVoxelDepths()),
                       define_stage("voxel_color", &trixel::color_voxels), define_stage("shapes", trixel::DrawShapes()),
                       define_stage("composite", &trixel::composite), define_stage("light", trixel::Lighting()),
                       define_stage("triangles", trixel::DrawTriangles()),
                       define_stage("glass", trixel::DrawSpritesAndGlass())},
            .surfaces = define_stage("surfaces", trixel::DrawSurfaces())};
    }

    /// Voxels are drawn as they are. They need triangles only for their glass, their shadows and the backdrop's bounds.
    [[nodiscard]] DrawContents contents(const Settings& settings) const override {
        const bool needs_solids = settings.sky.backdrop || (settings.trixel.shadows && settings.shadow.levels > 0);
        return {.voxels = needs_solids ? DrawContents::Voxels::glass_and_shadows : DrawContents::Voxels::glass_only,
                .sprites = true,
                .glass_blends = settings.glass.blend,
                .canvas_shifts = true};
    }

    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const override {
        return scrolling_enlargement(output_size, settings.trixel.scale);
    }

    void aim(FrameInputs& inputs, const AnyCamera& camera) const override {
        if (!std::holds_alternative<IsoCamera>(camera))
            fail("trixel mode takes an IsoCamera, and the other modes a Camera");
        const IsoCamera& iso = inputs.iso = std::get<IsoCamera>(camera);
        constexpr double farthest_target = 1e12;
        if (!(glm::length(iso.target) < farthest_target)) fail("the camera's target is too far away, or not a number");
        if (!is_valid_zoom(iso.zoom))
            fail("the zoom cannot be {}; it takes 1/2, 1/4 and so on to 1/256, or a whole number up to {}", iso.zoom,
                 greatest_zoom);

        if (inputs.metre == 0) inputs.metre = 1;
        inputs.has_shadows = inputs.has_shadows && inputs.settings.trixel.shadows;
        inputs.has_lamps = inputs.settings.trixel.lights;
        inputs.parallel = true;
        // The right-hand faces are the light ones from every side, so the sun is mirrored and turns along.
        inputs.sun_mirror = glm::half_pi<float>() * static_cast<float>((iso.turns & 3) + 1);
    }

    /// Shadows and glass are drawn from draw items, which must stand where their canvases do.
    void place_movers(FrameInputs& inputs) override {
        DrawItems& items = inputs.scene.items;
        if (std::ranges::all_of(items.movers, [](const DrawItem* item) { return item->canvas_shift == glm::ivec3(0); }))
            return;
        shifted_.replace(items, [&](const DrawItem& item) {
            return world_from_voxel(
                inputs.iso.unturned(iso_unproject(glm::ivec2(item.canvas_shift), item.canvas_shift.z)));
        });
        for (const DrawItem* item : items.movers) items.bounds.include(item->bounds);
    }

    [[nodiscard]] Placing placing(const FrameInputs& inputs) const override {
        const PicturePlace place = place_picture(inputs);
        const int scale = inputs.settings.trixel.scale;
        const auto pixels_for = [&](glm::dvec3 step) {
            return inputs.iso.pixels_for(step) * static_cast<double>(scale);
        };
        glm::dmat4 matrix;
        for (int axis = 0; axis < 3; ++axis) matrix[axis] = {pixels_for(voxel_from_world(glm::dmat3(1)[axis])), 0, 0};
        matrix[3] = {-pixels_for(inputs.iso.unturned(place.origin)) - glm::dvec2(place.corner * scale + place.overhang),
                     0, 1};
        return {glm::vec2(static_cast<float>(scale)), place.overhang, matrix};
    }

    [[nodiscard]] bool picks_from_last_frame() const override { return true; }

    [[nodiscard]] std::optional<Pick> pick(gpu::Device& device, const Products& last_frame,
                                           glm::ivec2 pixel) const override {
        const auto* shown = last_frame.find<trixel::ShownCanvas>();
        return shown ? trixel::pick_trixel(device, *shown, pixel) : std::nullopt;
    }

private:
    ShiftedMovers shifted_;
};

}  // namespace

std::unique_ptr<Pipeline> make_trixel_pipeline() { return std::make_unique<TrixelPipeline>(); }

}  // namespace tessera
