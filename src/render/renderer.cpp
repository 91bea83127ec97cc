#include "tessera/renderer.hpp"

#include "render/view_state.hpp"
#include "support/failure.hpp"

namespace tessera {

Result<Renderer> Renderer::create(const RendererOptions& options) {
    return guarded([&] {
        return Renderer(std::make_shared<RendererState>(
            gpu::DeviceOptions{options.device, options.on_validation_message}, options.pipeline_cache));
    });
}

Result<View> Renderer::create_view(const ViewOptions& options) const {
    return guarded([&] { return View(std::make_unique<ViewState>(state_, options)); });
}

std::string Renderer::device_name() const { return state_->device.name(); }

std::size_t Renderer::peak_device_memory() const { return state_->device.peak_memory(); }

}  // namespace tessera
