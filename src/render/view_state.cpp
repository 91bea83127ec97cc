#include "render/view_state.hpp"

#include "forward/forward_pipeline.hpp"
#include "splat/splat_pipeline.hpp"
#include "support/failure.hpp"

namespace tessera {

ViewState::ViewState(std::shared_ptr<RendererState> renderer, const ViewOptions& options)
    : renderer_(std::move(renderer)), options_(options) {
    add_mode(Settings::Mode::splat, make_splat_pipeline());
    add_mode(Settings::Mode::forward, make_forward_pipeline());
    resize(options.size);
    unwrap(check_settings(options.settings));
}

void ViewState::add_mode(Settings::Mode name, std::unique_ptr<Pipeline> pipeline) {
    std::vector<StageDefinition> stages = pipeline->stages();
    stages.push_back({"upscale", {picture_image}, {output_image}, [this](StageContext& context) { enlarge(context); }});
    modes_.emplace(name, Mode{std::move(pipeline), StageList(std::move(stages))});
}

Enlargement ViewState::enlargement() const {
    const Settings::Output& output = options_.settings.output;
    if (!pipeline().low_resolution()) return {options_.size, {1, 1}};
    return choose_enlargement(options_.size, output.lines, output.whole_scale);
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

void ViewState::cut() {
    pipeline().cut();
    world_scale_ = {};
}

Shot ViewState::follow(const Scene& scene, Camera camera, Seconds time) {
    if (!is_finite(camera) || !std::isfinite(time.count()))
        fail("the camera or the time holds a number that is not finite");
    if (camera.fov_y <= 0 || camera.fov_y >= glm::pi<float>()) {
        fail("the camera's field of view is {} radians; it must lie between 0 and pi", camera.fov_y);
    }
    camera.rotation = glm::normalize(camera.rotation);
    if (last_time_ && time < *last_time_) cut();
    last_time_ = time;

    const Settings& settings = options_.settings;
    const float metre = settings.world.scale > 0 ? settings.world.scale : world_scale_.update(scene.data(), camera);
    const Shot shot{scene.data(), camera, time, settings, metre, enlargement().internal_size};
    pipeline().follow(shot);
    return shot;
}

gpu::ImageRef ViewState::draw(gpu::Frame& frame, const Shot& shot, const gpu::ImageRef& target) try {
    shot.scene.parts();  // Posing lets go of the last pose's vertices.
    renderer_->assets.drop_orphans();
    StageContext context{frame, renderer_->assets, shot, {{output_image, target}}};
    report_.clear();
    last_frame_ = frame.receipt();
    if (options_.time_stages) frame.mark();
    for (const StageDefinition& stage : stages().definitions()) {
        const int earlier = frame.pass_count();
        stage.run(context);
        if (options_.time_stages) frame.mark();
        report_.push_back({stage.name, frame.pass_count() - earlier});
    }
    return context.images.at(output_image);
} catch (...) {
    pipeline().forget();
    throw;
}

void ViewState::enlarge(StageContext& context) {
    const gpu::ImageRef& picture = context.images.at(picture_image);
    gpu::ImageRef& output = context.images.at(output_image);
    if (!output && context.shot.size == options_.size) {
        output = picture;
        return;
    }
    if (!output) {
        renderer_->device.ensure(output_, {.size = options_.size});
        output = output_;
    }
    upscale(context.frame, picture, enlargement().factor, output);
}

std::vector<StageReport> ViewState::report() {
    if (!last_frame_) return {};
    renderer_->device.wait(*last_frame_);
    for (std::size_t index = 0; index < last_frame_->intervals.size(); ++index) {
        report_[index].milliseconds = last_frame_->intervals[index];
    }
    return report_;
}

}  // namespace tessera
