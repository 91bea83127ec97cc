#pragma once

#include <functional>
#include <memory>

#include "gpu/frame.hpp"

struct VkSurfaceKHR_T;

namespace tessera::gpu {

/// The images of one window.
class Swapchain {
public:
    /// Takes ownership of the surface.
    Swapchain(Device& device, const std::function<VkSurfaceKHR_T*(VkInstance_T*)>& create_surface);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// Has `draw` fill the next image, then shows it. `size` is the window's, in pixels.
    /// The frame is dropped while the window has no area or is changing size.
    void show(glm::ivec2 size, const std::function<void(Frame&, const ImageRef&)>& draw);

private:
    struct State;
    void rebuild(glm::ivec2 size);

    Device& device_;
    std::unique_ptr<State> state_;
};

}  // namespace tessera::gpu
