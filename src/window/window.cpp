#include "tessera/window.hpp"

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

#include <optional>

#include "gpu/swapchain.hpp"
#include "render/view_state.hpp"
#include "support/failure.hpp"
#include "window/caption.hpp"

namespace tessera {
namespace {

[[noreturn]] void fail_to_open() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail("cannot open a window: {}", cause ? cause : "no cause was given");
}

std::optional<Key> to_key(int code) {
    const auto counted_from = [](Key first, int offset) { return static_cast<Key>(static_cast<int>(first) + offset); };
    if (code >= GLFW_KEY_A && code <= GLFW_KEY_Z) return counted_from(Key::a, code - GLFW_KEY_A);
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) return counted_from(Key::n0, code - GLFW_KEY_0);
    // Button codes lie below every key's.
    switch (code) {
        case GLFW_MOUSE_BUTTON_LEFT: return Key::mouse_left;
        case GLFW_MOUSE_BUTTON_RIGHT: return Key::mouse_right;
        case GLFW_MOUSE_BUTTON_MIDDLE: return Key::mouse_middle;
        case GLFW_KEY_SPACE: return Key::space;
        case GLFW_KEY_TAB: return Key::tab;
        case GLFW_KEY_ESCAPE: return Key::escape;
        case GLFW_KEY_LEFT_SHIFT:
        case GLFW_KEY_RIGHT_SHIFT: return Key::shift;
        case GLFW_KEY_LEFT_CONTROL:
        case GLFW_KEY_RIGHT_CONTROL: return Key::control;
        default: return std::nullopt;
    }
}

/// Gathers a window's events between polls.
struct Events {
    Input input;
    std::set<Key> released;  // They count as held for the rest of the frame, so that no short press is lost.
    std::optional<glm::dvec2> pointer;

    static Events& of(GLFWwindow* window) { return *static_cast<Events*>(glfwGetWindowUserPointer(window)); }

    void listen(GLFWwindow* window) {
        glfwSetWindowUserPointer(window, this);
        glfwSetKeyCallback(window, [](GLFWwindow* w, int code, int, int action, int) { of(w).on_key(code, action); });
        glfwSetMouseButtonCallback(window,
                                   [](GLFWwindow* w, int code, int action, int) { of(w).on_key(code, action); });
        glfwSetScrollCallback(window,
                              [](GLFWwindow* w, double, double y) { of(w).input.wheel += static_cast<float>(y); });
        glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) { of(w).on_pointer({x, y}); });
    }

    void on_key(int code, int action) {
        const std::optional<Key> key = to_key(code);
        if (key && action == GLFW_RELEASE) released.insert(*key);
        if (!key || action != GLFW_PRESS) return;
        released.erase(*key);
        input.held.insert(*key);
        input.pressed.push_back(*key);
        // The way to where a drag starts is no part of the drag.
        if (*key >= Key::mouse_left && !input.captured) input.motion = {0, 0};
    }

    void on_pointer(glm::dvec2 position) {
        if (pointer) input.motion += glm::vec2(position - *pointer);
        pointer = position;
    }

    /// Events come in the window's own units, which on some screens are larger than pixels.
    Input take(float pixels_per_unit) {
        Input taken = input;
        taken.motion *= pixels_per_unit;
        taken.pointer = glm::vec2(pointer.value_or(glm::dvec2(-1))) * pixels_per_unit;
        for (const Key key : std::exchange(released, {})) input.held.erase(key);
        input = {.held = std::move(input.held), .captured = input.captured};
        return taken;
    }
};

}  // namespace

struct Window::State {
    std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> window{nullptr, glfwDestroyWindow};
    std::shared_ptr<RendererState> renderer;
    std::optional<gpu::Swapchain> swapchain;
    Caption corner;
    Events events;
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
                                                                             glfwGetPhysicalDevicePresentationSupport});

        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        state->window.reset(glfwCreateWindow(options.size.x, options.size.y, options.title.c_str(), nullptr, nullptr));
        if (!state->window) fail_to_open();
        state->events.listen(state->window.get());
        state->swapchain.emplace(state->renderer->device, [&](VkInstance instance) {
            VkSurfaceKHR surface = VK_NULL_HANDLE;
            if (glfwCreateWindowSurface(instance, state->window.get(), nullptr, &surface) != VK_SUCCESS) fail_to_open();
            return surface;
        });
        return Window(std::move(state));
    });
}

Renderer Window::renderer() const { return Renderer(state_->renderer); }

Input Window::poll() {
    if (glfwGetWindowAttrib(state_->window.get(), GLFW_ICONIFIED) == GLFW_TRUE) glfwWaitEventsTimeout(0.1);
    glfwPollEvents();
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(state_->window.get(), &units, nullptr);
    glfwGetFramebufferSize(state_->window.get(), &pixels, nullptr);
    return state_->events.take(static_cast<float>(pixels) / static_cast<float>(std::max(units, 1)));
}

bool Window::closed() const { return glfwWindowShouldClose(state_->window.get()) == GLFW_TRUE; }

void Window::capture_mouse(bool capture) {
    if (std::exchange(state_->events.input.captured, capture) == capture) return;
    glfwSetInputMode(state_->window.get(), GLFW_CURSOR, capture ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glm::dvec2 position;
    glfwGetCursorPos(state_->window.get(), &position.x, &position.y);
    state_->events.pointer = position;
}

void Window::set_title(const std::string& title) { glfwSetWindowTitle(state_->window.get(), title.c_str()); }

Result<> Window::show(View& view, const Scene& scene, const AnyCamera& camera, Seconds time,
                      const std::string& caption) {
    return guarded([&] {
        if (view.state().renderer() != state_->renderer) fail("the view belongs to another renderer than the window's");
        glm::ivec2 size;
        glfwGetFramebufferSize(state_->window.get(), &size.x, &size.y);
        float content_scale = 1;
        glfwGetWindowContentScale(state_->window.get(), &content_scale, nullptr);
        state_->swapchain->show(size, [&](gpu::Frame& frame, const gpu::ImageRef& target) {
            view.state().resize(gpu::spec_of(target).size);
            view.state().draw(frame, view.state().follow(scene, camera, time), target);
            state_->corner.draw(frame, target, caption, std::max(1.0f, std::round(content_scale)));
        });
    });
}

}  // namespace tessera
