#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "tessera/view.hpp"

namespace tessera {

struct RendererOptions {
    std::string device;  ///< Part of a Vulkan device's name, in any case. Empty takes the fastest.
    /// If set, the Vulkan validation layers run, synchronisation checks included, and report here from any thread.
    std::function<void(std::string_view)> on_validation_message;
    /// A folder in which to keep what the driver compiles, so that later runs start sooner. Empty keeps nothing.
    std::filesystem::path pipeline_cache{};
};

class RendererState;

/// A Vulkan device and its copies of meshes and textures, which all of its views share.
/// A renderer and its views belong to one thread at a time; separate renderers are independent.
class Renderer {
public:
    /// Needs no display.
    static Result<Renderer> create(const RendererOptions& options = {});
    explicit Renderer(std::shared_ptr<RendererState> state) : state_(std::move(state)) {}  ///< Use create.

    /// The view keeps the device alive.
    [[nodiscard]] Result<View> create_view(const ViewOptions& options = {}) const;
    [[nodiscard]] std::string device_name() const;
    /// The most bytes that it has had from the device at once.
    [[nodiscard]] std::size_t peak_device_memory() const;

private:
    std::shared_ptr<RendererState> state_;
};

}  // namespace tessera
