#include "tessera/window.hpp"

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

#include <optional>

#include "gpu/swapchain.hpp"
#include "render/view_state.hpp"
#include "support/failure.hpp"
#include "window/events.hpp"
#include "window/interface.hpp"

namespace tessera {
namespace {

[[noreturn]] void fail_to_open() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail("cannot open a window: {}", cause ? cause : "no cause was given");
}

}  // namespace

struct Window::State {
    [[nodiscard]] glm::ivec2 size() const {
        glm::ivec2 pixels;
        glfwGetFramebufferSize(window.get(), &pixels.x, &pixels.y);
        return pixels;
    }

    void start_widgets() {
        float content_scale = 1;
        glfwGetWindowContentScale(window.get(), &content_scale, nullptr);
        widgets.start(content_scale);
    }

    /// `redraw` is given the size in pixels, and may replace the picture.
    void show(const std::string& caption, const std::function<void(gpu::Frame&, glm::ivec2)>& redraw) {
        start_widgets();
        widgets.finish(caption);
        if (glfwGetWindowAttrib(window.get(), GLFW_ICONIFIED) == GLFW_TRUE) return;
        swapchain->show(size(), [&](gpu::Frame& frame, const gpu::ImageRef& target) {
            const glm::vec2 pixels = gpu::spec_of(target).size;
            if (redraw) redraw(frame, pixels);
            gpu::DrawPass pass{.color = {target, 0, picture ? std::nullopt : std::optional(glm::vec4(0, 0, 0, 1))}};
            if (picture) pass.draws = {upscaled(frame, picture, pixels / glm::vec2(gpu::spec_of(picture).size))};
            widgets.draw(frame, pass);
            frame.run(pass);
        });
    }

    std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> window{nullptr, glfwDestroyWindow};
    std::shared_ptr<RendererState> renderer;
    std::optional<gpu::Swapchain> swapchain;
    gpu::ImageRef picture;
    Interface widgets;
    std::optional<Events> events;
};

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

Result<Window> Window::open(const WindowOptions& options) {
    return guarded([&] {
        // GLFW is never terminated: the host, or another window, may be using it.
        if (glfwInit() != GLFW_TRUE) fail_to_open();
        std::uint32_t count = 0;
        const char** extensions = glfwGetRequiredInstanceExtensions(&count);
        auto state = std::make_unique<State>();
        state->renderer = std::make_shared<RendererState>(gpu::DeviceOptions{options.renderer.device,
                                                                             options.renderer.on_validation_message,
                                                                             {extensions, extensions + count},
                                                                             glfwGetPhysicalDevicePresentationSupport},
                                                          options.renderer.pipeline_cache);

        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        state->window.reset(glfwCreateWindow(options.size.x, options.size.y, options.title.c_str(), nullptr, nullptr));
        if (!state->window) fail_to_open();
        state->events.emplace(state->window.get(), state->widgets.context());
        state->swapchain.emplace(state->renderer->device, [&](VkInstance instance) {
            VkSurfaceKHR surface = VK_NULL_HANDLE;
            if (glfwCreateWindowSurface(instance, state->window.get(), nullptr, &surface) != VK_SUCCESS) fail_to_open();
            return surface;
        });
        return Window(std::move(state));
    });
}

Renderer Window::renderer() const { return Renderer(state_->renderer); }

Input Window::poll(Seconds patience) {
    if (glfwGetWindowAttrib(state_->window.get(), GLFW_ICONIFIED) == GLFW_TRUE)
        patience = std::max(patience, Seconds(0.1));
    patience > Seconds(0) ? glfwWaitEventsTimeout(patience.count()) : glfwPollEvents();
    return state_->events->take();
}

bool Window::closed() const { return glfwWindowShouldClose(state_->window.get()) == GLFW_TRUE; }

glm::ivec2 Window::size() const { return state_->size(); }

void Window::capture_mouse(bool capture) { state_->events->capture_mouse(capture); }

void Window::set_title(const std::string& title) { glfwSetWindowTitle(state_->window.get(), title.c_str()); }

Result<> Window::show(View& view, const Scene& scene, const AnyCamera& camera, Seconds time,
                      const std::string& caption) {
    return guarded([&] {
        if (view.state().renderer() != state_->renderer) fail("the view belongs to another renderer than the window's");
        state_->show(caption, [&](gpu::Frame& frame, glm::ivec2 size) {
            view.state().resize(size);
            state_->picture = view.state().draw(frame, view.state().follow(scene, camera, time)).output;
        });
        view.overlay().marks.clear();  // Also if the window is hidden, and nothing was drawn.
    });
}

Result<> Window::show(const std::string& caption) {
    return guarded([&] { state_->show(caption, nullptr); });
}

ImGuiContext* Window::start_widgets() {
    state_->start_widgets();
    return state_->widgets.context();
}

std::uintptr_t Window::widget_image(Image image) { return state_->widgets.add_image(std::move(image)); }

}  // namespace tessera
