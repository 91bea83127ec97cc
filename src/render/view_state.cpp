#include "render/view_state.hpp"

#include "pipelines/forward/forward_pipeline.hpp"
#include "pipelines/ortho/ortho_pipeline.hpp"
#include "pipelines/splat/splat_pipeline.hpp"
#include "pipelines/trixel/trixel_pipeline.hpp"
#include "render/surface_buffers.hpp"
#include "support/failure.hpp"

namespace tessera {

ViewState::ViewState(std::shared_ptr<RendererState> renderer, const ViewOptions& options)
    : renderer_(std::move(renderer)), options_(options) {
    modes_.emplace(Settings::Mode::splat, make_splat_pipeline());
    modes_.emplace(Settings::Mode::trixel, make_trixel_pipeline());
    modes_.emplace(Settings::Mode::forward, make_forward_pipeline());
    modes_.emplace(Settings::Mode::ortho, make_ortho_pipeline());
    resize(options.size);
    unwrap(check_settings(options.settings));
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

FrameInputs ViewState::take_inputs(const SceneData& scene, const AnyCamera& camera, Seconds time) {
    const Settings& settings = options_.settings;
    if (!std::isfinite(time.count())) fail("the time is not finite");
    FrameInputs inputs{
        .scene = renderer_->take_snapshot(scene, pipeline().contents(settings), stepped_time(settings, time)),
        .time = time,
        .settings = settings,
        .metre = settings.world.scale,
        .size = enlargement().internal_size,
        .output_size = options_.size};
    pipeline().aim(inputs, camera);
    return inputs;
}

FrameInputs ViewState::follow(const Scene& scene, const AnyCamera& camera, Seconds time) {
    FrameInputs inputs = take_inputs(scene.data(), camera, time);
    if (last_ && time < last_->time) cut();
    if (inputs.metre == 0) inputs.metre = world_scale_.update(inputs.scene.items, inputs.camera);
    last_ = {scene.data().weak_from_this(), camera, time, inputs.metre};
    pipeline().place_movers(inputs);
    pipeline().follow(inputs);
    return inputs;
}

std::optional<Pick> ViewState::pick(glm::ivec2 pixel) {
    if (pipeline().picks_from_last_frame()) return pipeline().pick(renderer_->device, stages().last_frame(), pixel);
    const std::shared_ptr<const SceneData> scene = last_ ? last_->scene.lock() : nullptr;
    if (!scene || !std::holds_alternative<Camera>(last_->camera)) return std::nullopt;
    FrameInputs inputs = take_inputs(*scene, last_->camera, last_->time);
    inputs.metre = last_->metre;
    pipeline().place_movers(inputs);
    return pick_surface(renderer_->device, renderer_->assets, pipeline(), inputs, pixel);
}

ViewState::Drawn ViewState::draw(gpu::Frame& frame, const FrameInputs& inputs, const gpu::ImageRef& target,
                                 gpu::DrawPass surfaces) try {
    renderer_->assets.drop_orphans();
    const FrameContext context{frame, renderer_->assets, inputs};
    report_.clear();
    last_frame_ = frame.receipt();
    report_ = stages().run(context, {target, &overlay}, options_.time_stages);
    overlay.marks.clear();
    Drawn drawn{stages().last_frame().find<EnlargedPicture>()->image};
    if (!surfaces.color.image && !surfaces.depth.image) return drawn;

    if (!surfaces.color.image) {  // The shader writes ids, wanted or not.
        frame.device().ensure(spare_ids_, {inputs.output_size, gpu::Format::r32ui});
        surfaces.color.image = spare_ids_;
    }
    frame.label("surfaces");
    drawn.clip_from_world =
        enlarge_surfaces(context, stages().surfaces(context), pipeline().placing(inputs), std::move(surfaces));
    return drawn;
} catch (...) {
    stages().forget();
    throw;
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
