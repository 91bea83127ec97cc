#include "tessera/view.hpp"

#include <bit>

#include "render/view_state.hpp"
#include "shading/directions.shared.h"
#include "support/failure.hpp"

namespace tessera {
namespace {

template <class Value>
std::span<const Value> contents(const gpu::BufferRef& buffer) {
    const std::span<const std::byte> bytes = gpu::mapped(buffer);
    return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
}

Picture::Surface unpack(glm::uvec4 bits) {
    if (bits.x == 0) return {};
    return {bits.x, std::bit_cast<float>(bits.z), glsl::unpack_normal(bits.y)};
}

PendingPicture start(ViewState& state, const Scene& scene, const AnyCamera& camera, Seconds time, bool with_depth) {
    const FrameInputs inputs = state.follow(scene, camera, time);
    const glm::ivec2 size = inputs.output_size;
    gpu::Frame frame(state.renderer()->device);
    const gpu::ImageRef surfaces = with_depth ? frame.device().create_image({size, gpu::Format::rgba32ui}) : nullptr;
    const ViewState::Drawn drawn = state.draw(frame, inputs, nullptr, {.color = {surfaces}});
    const std::array buffers{frame.read_back(drawn.output), with_depth ? frame.read_back(surfaces) : nullptr};
    const auto receipt = frame.receipt();
    frame.submit();
    return [renderer = state.renderer(), receipt, buffers, size, matrix = drawn.clip_from_world] {
        return guarded([&] {
            renderer->device.wait(*receipt);
            const auto pixels = contents<Pixel>(buffers[0]);
            Picture picture{.image = {size, {pixels.begin(), pixels.end()}}, .clip_from_world = matrix};
            if (!buffers[1]) return picture;
            picture.surfaces.resize(pixels.size());
            std::ranges::transform(contents<glm::uvec4>(buffers[1]), picture.surfaces.begin(), unpack);
            return picture;
        });
    };
}

}  // namespace

View::View(std::unique_ptr<ViewState> state) : state_(std::move(state)) {}
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

Result<Image> View::render(const Scene& scene, const AnyCamera& camera, Seconds time) {
    return start_render(scene, camera, time).and_then([](const PendingImage& pending) { return pending(); });
}

Result<PendingImage> View::start_render(const Scene& scene, const AnyCamera& camera, Seconds time) {
    return guarded([&]() -> PendingImage {
        return [pending = start(*state_, scene, camera, time, false)] {
            return pending().map([](Picture&& picture) { return std::move(picture.image); });
        };
    });
}

Result<PendingPicture> View::start_render_with_depth(const Scene& scene, const AnyCamera& camera, Seconds time) {
    return guarded([&] { return start(*state_, scene, camera, time, true); });
}

glm::dvec3 Picture::position(int x, int y) const {
    const glm::dvec4 point =
        glm::inverse(clip_from_world) *
        glm::dvec4((glm::dvec2(x, y) + 0.5) / glm::dvec2(image.size) * 2.0 - 1.0, surface(x, y).depth, 1);
    return glm::dvec3(point) / point.w;
}

Result<> View::skip(const Scene& scene, const AnyCamera& camera, Seconds time) {
    return guarded([&] { state_->follow(scene, camera, time); });
}

void View::cut() { state_->cut(); }
Overlay& View::overlay() { return state_->overlay; }

Result<std::optional<Pick>> View::pick(glm::ivec2 pixel) const {
    return guarded([&] { return state_->pick(pixel); });
}

Result<> View::resize(glm::ivec2 size) {
    return guarded([&] { state_->resize(size); });
}

glm::ivec2 View::size() const { return state_->options().size; }
glm::ivec2 View::internal_size() const { return state_->enlargement().internal_size; }

Result<> View::set_settings(const Settings& settings) {
    return guarded([&] { state_->set_settings(settings); });
}

const Settings& View::settings() const { return state_->options().settings; }
std::vector<Stage> View::stages() const { return state_->stages().stages(); }

Result<> View::set_stages(const std::vector<Stage>& stages) {
    return guarded([&] { state_->stages().assign(stages); });
}

Result<> View::add_stage(const Stage& stage, std::string_view before) {
    return guarded([&] { state_->add_stage(stage, before); });
}

void View::time_stages(bool timed) { state_->time_stages(timed); }

Result<std::vector<StageReport>> View::report() const {
    return guarded([&] { return state_->report(); });
}

}  // namespace tessera
