#include "tessera/view.hpp"

#include "render/view_state.hpp"
#include "support/failure.hpp"

namespace tessera {

View::View(std::unique_ptr<ViewState> state) : state_(std::move(state)) {}
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

Result<Image> View::render(const Scene& scene, const AnyCamera& camera, Seconds time) {
    return start_render(scene, camera, time).and_then([](const PendingImage& pending) { return pending(); });
}

Result<PendingImage> View::start_render(const Scene& scene, const AnyCamera& camera, Seconds time) {
    return guarded([&]() -> PendingImage {
        const Shot shot = state_->follow(scene, camera, time);
        gpu::Frame frame(state_->renderer()->device);
        const gpu::BufferRef buffer = frame.read_back(state_->draw(frame, shot));
        const auto receipt = frame.receipt();
        frame.submit();
        return [renderer = state_->renderer(), receipt, buffer, size = size()] {
            return guarded([&] {
                renderer->device.wait(*receipt);
                const std::span<const std::byte> bytes = gpu::mapped(buffer);
                const auto* pixels = reinterpret_cast<const Pixel*>(bytes.data());
                return Image{size, {pixels, pixels + bytes.size() / sizeof(Pixel)}};
            });
        };
    });
}

Result<> View::skip(const Scene& scene, const AnyCamera& camera, Seconds time) {
    return guarded([&] { state_->follow(scene, camera, time); });
}

void View::cut() { state_->cut(); }
Overlay& View::overlay() { return state_->overlay; }

Result<std::optional<Pick>> View::pick(glm::ivec2 pixel) const {
    return guarded([&] { return state_->pipeline().pick(state_->renderer()->device, pixel); });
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

Result<std::vector<StageReport>> View::report() const {
    return guarded([&] { return state_->report(); });
}

}  // namespace tessera
