#include "trixel/trixel_pipeline.hpp"

#include <cstring>

#include "present/backdrop.hpp"
#include "shading/daylight.hpp"
#include "trixel/light.hpp"
#include "trixel/stages.hpp"

namespace tessera {
namespace {

class TrixelPipeline final : public Pipeline {
public:
    std::vector<StageDefinition> stages() override {
        return {
            {"voxel_depth",
             {},
             {"canvas.anchors"},
             [this](StageContext& context) {
                 meshes_ = voxelize_meshes(context.shot.scene, meshes_, !context.shot.settings.glass.blend);
                 canvases_.prepare(context.frame, plan_frame(context.shot, meshes_, context.has_stage("shapes"),
                                                             context.has_stage("composite")));
                 find_voxel_depths(context.frame, canvases_);
             }},
            {"voxel_color",
             {"canvas.anchors"},
             {"canvas.layers", "canvas.main"},
             [this](StageContext& context) { color_voxels(context.frame, canvases_); }},
            {"shapes",
             {"canvas.layers"},
             {},
             [this](StageContext& context) { shapes_.draw(context.frame, canvases_); }},
            {"composite",
             {"canvas.layers"},
             {},
             [this](StageContext& context) { composite(context.frame, canvases_); },
             {"canvas.layers"}},
            {"light",
             {"canvas.main"},
             {"canvas.lit"},
             [this](StageContext& context) { light_.light(context, canvases_); },
             {"canvas.layers"}},
            {"triangles",
             {"canvas.main"},
             {picture_image},
             [this](StageContext& context) { show(context); },
             {"canvas.layers", "canvas.main"}},
            {"glass",
             {"canvas.lit", picture_image},
             {picture_image},
             [this](StageContext& context) { light_.draw_sprites_and_glass(context, canvases_); }},
        };
    }

    [[nodiscard]] Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const override {
        return scrolling_enlargement(output_size, settings.trixel.scale);
    }

    [[nodiscard]] glm::ivec2 overhang(const Shot& shot) const override { return place_picture(shot).overhang; }

    [[nodiscard]] glm::dmat4 output_from_world(const Shot& shot) const override {
        const PicturePlace place = place_picture(shot);
        const int scale = shot.settings.trixel.scale;
        const auto pixels_for = [&](glm::dvec3 step) { return shot.iso.pixels_for(step) * static_cast<double>(scale); };
        glm::dmat4 matrix;
        for (int axis = 0; axis < 3; ++axis) matrix[axis] = {pixels_for(voxel_from_world(glm::dmat3(1)[axis])), 0, 0};
        matrix[3] = {-pixels_for(shot.iso.unturned(place.origin)) - glm::dvec2(place.corner * scale + place.overhang),
                     0, 1};
        return matrix;
    }

    Viewpoint draw_surfaces(StageContext& context, const gpu::DrawPass& pass) override {
        return light_.draw_surfaces(context, canvases_, pass);
    }

    std::optional<Pick> kept_pick(gpu::Device& device, glm::ivec2 pixel) override {
        if (!shown_ || !Rect{.max = shown_->output_size}.contains({pixel, pixel + 1})) return std::nullopt;
        const FramePlan& plan = canvases_.plan();
        const CanvasPlan& canvas = plan.canvases.front();
        const glm::ivec2 texel =
            glsl::texel_under(shown_->params, glm::vec2((pixel + plan.place.overhang) / shown_->scale) + 0.5f);
        const glm::ivec2 trixel = texel + canvas.area.min;
        if (!canvas.drawn.contains({trixel, trixel + 1})) return std::nullopt;

        const auto [id, depth] = read_texel(device, canvases_.images(canvas), texel);
        if (depth == 0) return std::nullopt;
        const auto [owner, voxel] = canvases_.identify(id >> glsl::face_bits);
        const int nearness = static_cast<int>(depth >> glsl::rank_bits) - glsl::zero_nearness;
        const glm::dvec3 cells = glm::dvec3(glsl::trixel_ray(trixel) + nearness - trixel.y) / 3.0;
        const glm::dvec3 normal = glm::dmat3(1)[static_cast<int>(id & glsl::axis_mask)];
        const glm::dvec3 face = shown_->camera.unturned(normal);
        const glm::dvec3 point = shown_->camera.unturned(plan.place.origin + cells / plan.lattice.cells_per_voxel());
        return Pick{owner.node,
                    owner.entity,
                    owner.mesh ? std::nullopt : voxel,
                    face,
                    point,
                    world_from_voxel(point),
                    world_from_voxel(face)};
    }

    /// Shadows, sprites and glass are drawn from parts, which must stand where their canvases do.
    void follow(Shot& shot) override {
        const auto is_offset = [&](NodeId id) {
            const std::optional<Canvas>& canvas = shot.scene.nodes.at(id).node.canvas;
            return canvas && (canvas->offset != glm::ivec2(0) || canvas->distance != 0);
        };
        if (std::ranges::none_of(shot.scene.figures(), is_offset)) return;
        offset_parts_ = *shot.parts;
        for (Part& part : offset_parts_.list) {
            glm::dvec3 shift(0);
            for (NodeId id = part.node; id && part.finish->of_voxels; id = shot.scene.nodes.at(id).parent_canvas) {
                if (const std::optional<Canvas>& canvas = shot.scene.nodes.at(id).node.canvas)
                    shift += iso_unproject(canvas->offset, canvas->distance);
            }
            part.move_by(world_from_voxel(shot.iso.unturned(shift)));
            offset_parts_.bounds.include(part.bounds);
        }
        shot.parts = &offset_parts_;
    }

    void forget() override {
        canvases_ = {};
        light_ = {};
        backdrop_ = {};
        shown_.reset();
    }

private:
    struct Shown {
        glsl::TrianglesParams params;
        IsoCamera camera;
        glm::ivec2 output_size;
        int scale;
    };

    void show(StageContext& context) {
        const Shot& shot = context.shot;
        const FramePlan& plan = canvases_.plan();
        shown_ = {triangles_params(plan), shot.iso, shot.output_size, shot.settings.trixel.scale};
        const glm::vec4 flat = flat_background(shot, shot.settings.trixel.background, 0);
        gpu::DrawPass pass = backdrop_.start(context.frame, shot, -world_from_voxel(shot.iso.unturned(glm::dvec3(1))),
                                             flat, context.publish(picture_image, picture_));
        if (!plan.canvases.front().drawn.empty()) {
            const bool outlined = shot.settings.trixel.outlines && context.has_stage("light");
            show_triangles(pass, canvases_,
                           outlined ? light_.outlined(context, canvases_)
                                    : plain_triangles(context.frame, plan, light_.colors(context, canvases_),
                                                      pass.draws.empty() ? std::optional(flat) : std::nullopt));
        }
        context.frame.run(pass);
        context.pattern.offset = glm::mod(glm::round(shot.iso.pixels_for(shot.iso.unturned(plan.place.origin))), 4.0) +
                                 glm::dvec2(plan.place.corner);
    }

    static std::array<std::uint32_t, 2> read_texel(gpu::Device& device, const CanvasImages& images, glm::ivec2 texel) {
        gpu::Frame frame(device);
        const std::array buffers{frame.read_back(images.ids, Rect{texel, texel + 1}),
                                 frame.read_back(images.depths, Rect{texel, texel + 1})};
        const auto receipt = frame.receipt();
        frame.submit();
        device.wait(*receipt);
        std::array<std::uint32_t, 2> words{};
        for (std::size_t index = 0; index < words.size(); ++index)
            std::memcpy(&words[index], gpu::mapped(buffers[index]).data(), sizeof words[index]);
        return words;
    }

    Parts offset_parts_;
    std::vector<VoxelizedMesh> meshes_;
    CanvasSet canvases_;
    ShapeDrawer shapes_;
    TrixelLight light_;
    Backdrop backdrop_;
    std::optional<Shown> shown_;
    gpu::ImageRef picture_;
};

}  // namespace

std::unique_ptr<Pipeline> make_trixel_pipeline() { return std::make_unique<TrixelPipeline>(); }

}  // namespace tessera
