#include "render/view_state.hpp"

#include "forward/forward_pipeline.hpp"
#include "ortho/ortho_pipeline.hpp"
#include "present/overlay.hpp"
#include "present/straighten.frag.hpp"
#include "present/text.hpp"
#include "splat/splat_pipeline.hpp"
#include "support/failure.hpp"
#include "trixel/trixel_pipeline.hpp"

namespace tessera {
namespace {

Camera checked(Camera camera) {
    if (!is_finite(camera)) fail("the camera holds a number that is not finite");
    if (camera.fov_y <= 0 || camera.fov_y >= glm::pi<float>()) {
        fail("the camera's field of view is {} radians; it must lie between 0 and pi", camera.fov_y);
    }
    if (camera.height < 0) fail("the camera's height is negative");
    camera.rotation = glm::normalize(camera.rotation);
    return camera;
}

IsoCamera checked(const IsoCamera& camera) {
    if (!(glm::length(camera.target) < 1e12)) fail("the camera's target is too far away, or not a number");
    if (!is_valid_zoom(camera.zoom))
        fail("the zoom cannot be {}; it takes 1/2, 1/4 and so on to 1/256, or a whole number up to {}", camera.zoom,
             greatest_zoom);
    return camera;
}

/// A parallel camera's height and focus stand for each other, and for the scale of what it studies.
Camera with_height(Camera camera, const Shot& shot) {
    constexpr float usual_focus = 12;  // Metres.
    const float density = shot.settings.ortho.density;
    const float per_unit = 2 * std::tan(camera.fov_y / 2);
    if (camera.height == 0)
        camera.height = per_unit * (camera.focus > 0 ? camera.focus : usual_focus * (shot.metre > 0 ? shot.metre : 1));
    camera.position += camera.forward() * camera.focus;  // So that squashing the world keeps the subject in the middle.
    camera.focus = (density > 0 ? static_cast<float>(shot.size.y) / density : camera.height) / per_unit;
    return camera;
}

/// Others are not timed, because a mark makes the device wait.
bool did_work(const StageReport& stage) { return stage.passes > 0 || stage.uploaded_bytes > 0; }

Content content_for(const Settings& settings) {
    if (settings.mode != Settings::Mode::trixel) return Content::everything;
    const bool needs_bounds = settings.sky.backdrop || (settings.trixel.shadows && settings.shadow.levels > 0);
    return needs_bounds ? Content::voxel_shadows : Content::voxel_glass;
}

}  // namespace

ViewState::ViewState(std::shared_ptr<RendererState> renderer, const ViewOptions& options)
    : renderer_(std::move(renderer)), options_(options) {
    add_mode(Settings::Mode::splat, make_splat_pipeline());
    add_mode(Settings::Mode::trixel, make_trixel_pipeline());
    add_mode(Settings::Mode::forward, make_forward_pipeline());
    add_mode(Settings::Mode::ortho, make_ortho_pipeline());
    resize(options.size);
    unwrap(check_settings(options.settings));
}

void ViewState::add_mode(Settings::Mode name, std::unique_ptr<Pipeline> pipeline) {
    std::vector<StageDefinition> stages = pipeline->stages();
    stages.push_back({"effects", {picture_image}, {picture_image}, std::bind_front(&ViewState::add_effects, this)});
    stages.push_back({"palette", {picture_image}, {picture_image}, std::bind_front(&ViewState::match_palette, this)});
    stages.push_back({"upscale",
                      {picture_image},
                      {output_image},
                      [this](StageContext& context) { enlarge(context); },
                      {picture_image}});
    stages.push_back({"text", {output_image}, {output_image}, [this](StageContext& context) {
                          draw_text(context.frame, context.shot.scene, context.shot.settings.palette.colors,
                                    this->pipeline().output_from_world(context.shot), context.images.at(output_image));
                      }});
    stages.push_back({"overlay", {output_image}, {output_image}, [this](StageContext& context) {
                          draw_overlay(context.frame, overlay, context.shot.settings.palette.colors,
                                       this->pipeline().output_from_world(context.shot),
                                       context.images.at(output_image));
                      }});
    modes_.emplace(name, Mode{std::move(pipeline), StageList(std::move(stages))});
}

void ViewState::resize(glm::ivec2 size) {
    const int largest = renderer_->device.largest_image();
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest) {
        fail("a view cannot be {}x{}: this device draws from 1 to {} pixels a side", size.x, size.y, largest);
    }
    options_.size = size;
}

void ViewState::set_settings(const Settings& settings) {
    unwrap(check_settings(settings));
    if (settings.mode != options_.settings.mode) modes_.at(settings.mode).pipeline->cut();
    options_.settings = settings;
}

void ViewState::add_stage(const Stage& stage, std::string_view before) {
    stages().insert(stage, before);
    for (auto& entry : modes_) {
        if (entry.first != options_.settings.mode)
            static_cast<void>(guarded([&] { entry.second.stages.insert(stage, before); }));
    }
}

void ViewState::cut() {
    pipeline().cut();
    world_scale_ = {};
}

Shot ViewState::make_shot(SceneData& scene, const AnyCamera& camera, Seconds time) const {
    const Settings& settings = options_.settings;
    const bool isometric = settings.mode == Settings::Mode::trixel;
    if (isometric != std::holds_alternative<IsoCamera>(camera))
        fail("trixel mode takes an IsoCamera, and the other modes a Camera");
    if (!std::isfinite(time.count())) fail("the time is not finite");
    scene.set_time(stepped_time(settings, time));
    Shot shot{scene,
              &scene.parts(content_for(settings)),
              {},
              time,
              settings,
              settings.world.scale,
              enlargement().internal_size,
              options_.size};
    if (isometric) {
        shot.iso = checked(std::get<IsoCamera>(camera));
    } else {
        shot.camera = checked(std::get<Camera>(camera));
        if (settings.mode == Settings::Mode::ortho) shot.camera = with_height(shot.camera, shot);
    }

    return shot;
}

Shot ViewState::follow(const Scene& scene, const AnyCamera& camera, Seconds time) {
    Shot shot = make_shot(scene.data(), camera, time);
    if (last_ && time < last_->time) cut();
    if (shot.metre == 0) shot.metre = shot.isometric() ? 1 : world_scale_.update(*shot.parts, shot.camera);
    last_ = {scene.data().weak_from_this(), camera, time, shot.metre};
    pipeline().follow(shot);
    return shot;
}

std::optional<Pick> ViewState::pick(glm::ivec2 pixel) {
    if (options_.settings.mode == Settings::Mode::trixel) return pipeline().kept_pick(renderer_->device, pixel);
    const std::shared_ptr<SceneData> scene = last_ ? last_->scene.lock() : nullptr;
    if (!scene || !std::holds_alternative<Camera>(last_->camera)) return std::nullopt;
    Shot shot = make_shot(*scene, last_->camera, last_->time);
    shot.metre = last_->metre;
    if (options_.settings.mode == Settings::Mode::ortho) pipeline().follow(shot);  // Which snaps what moves.
    return pick_surface(renderer_->device, renderer_->assets, pipeline(), shot, pixel);
}

ViewState::Drawn ViewState::draw(gpu::Frame& frame, const Shot& shot, const gpu::ImageRef& target,
                                 const gpu::DrawPass& surfaces) try {
    surfaces_.start_frame();
    renderer_->assets.drop_orphans();
    StageContext context{frame, renderer_->assets, shot, stages().stages(), {{output_image, target}}};
    report_.clear();
    last_frame_ = frame.receipt();
    if (options_.time_stages) frame.mark();
    for (const StageDefinition& stage : stages().definitions()) {
        const int passes = frame.pass_count();
        const std::size_t bytes = frame.uploaded_bytes();
        for (const std::string& input : stage.reads) surfaces_.offer(context, pipeline(), input);
        stage.run(context);
        report_.push_back({stage.name, frame.pass_count() - passes, 0, frame.uploaded_bytes() - bytes});
        if (options_.time_stages && did_work(report_.back())) frame.mark();
    }
    overlay.marks.clear();
    Drawn drawn{context.images.at(output_image)};
    if (surfaces.color.image || surfaces.depth.image)
        drawn.clip_from_world = surfaces_.enlarge(context, pipeline(), surfaces);
    return drawn;
} catch (...) {
    pipeline().forget();
    palette_ = {};
    throw;
}

void ViewState::add_effects(StageContext& context) {
    const auto picture = [&] { return context.images.at(picture_image); };
    if (context.premultiplied)
        context.filter({.program = {.fragment = shaders::straighten_frag}, .bindings = {gpu::sampled(picture())}},
                       straightened_);
    if (Glow::wanted(options_.settings))
        context.filter(glow_.draw(context.frame, context.shot, pipeline().output_from_world(context.shot), picture()),
                       glowing_);
}

void ViewState::match_palette(StageContext& context) {
    const Settings::Palettes& palette = options_.settings.palette;
    if (!palette.colors.empty())
        context.filter(palette_.draw(context.frame, palette, context.pattern, context.images.at(picture_image)),
                       matched_);
}

void ViewState::enlarge(StageContext& context) {
    const gpu::ImageRef& picture = context.images.at(picture_image);
    gpu::ImageRef& output = context.images.at(output_image);
    if (!output && context.shot.size == options_.size && enlargement().factor == glm::vec2(1)) {
        output = picture;
        return;
    }
    if (!output) {
        renderer_->device.ensure(output_, {.size = options_.size});
        output = output_;
    }
    context.frame.run(gpu::DrawPass{
        .color = {output},
        .draws = {upscaled(context.frame, picture, enlargement().factor, pipeline().overhang(context.shot))}});
}

std::vector<StageReport> ViewState::report() {
    if (!last_frame_) return {};
    renderer_->device.wait(*last_frame_);
    auto interval = last_frame_->intervals.begin();
    for (StageReport& stage : report_) {
        if (did_work(stage) && interval != last_frame_->intervals.end()) stage.milliseconds = *interval++;
    }
    return report_;
}

}  // namespace tessera
