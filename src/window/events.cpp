#include "window/events.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include "support/text.hpp"

namespace tessera {
namespace {

std::optional<Key> to_key(int code) {
    const auto counted_from = [](Key first, int offset) { return static_cast<Key>(static_cast<int>(first) + offset); };
    if (code >= GLFW_KEY_A && code <= GLFW_KEY_Z) return counted_from(Key::a, code - GLFW_KEY_A);
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) return counted_from(Key::n0, code - GLFW_KEY_0);
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) return counted_from(Key::f1, code - GLFW_KEY_F1);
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
        case GLFW_KEY_LEFT_ALT:
        case GLFW_KEY_RIGHT_ALT: return Key::alt;
        case GLFW_KEY_ENTER: return Key::enter;
        case GLFW_KEY_BACKSPACE: return Key::backspace;
        case GLFW_KEY_LEFT: return Key::left;
        case GLFW_KEY_RIGHT: return Key::right;
        case GLFW_KEY_UP: return Key::up;
        case GLFW_KEY_DOWN: return Key::down;
        default: return std::nullopt;
    }
}

}  // namespace

Events& Events::stirred(GLFWwindow* window) {
    Events& events = *static_cast<Events*>(glfwGetWindowUserPointer(window));
    events.input_.stirred = true;
    ImGui::SetCurrentContext(events.widgets_);
    return events;
}

// Dear ImGui's own callbacks would send every window's events to one context.
Events::Events(GLFWwindow* window, ImGuiContext* widgets) : window_(window), widgets_(widgets) {
    glfwSetWindowUserPointer(window, this);
    stirred(window);
    ImGui_ImplGlfw_InitForVulkan(window, false);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int code, int scancode, int action, int modifiers) {
        Events& events = stirred(from);
        const bool typing = ImGui::GetIO().WantTextInput;
        events.on_key(code, action, typing);
        if (typing || code != GLFW_KEY_TAB || action == GLFW_RELEASE)
            ImGui_ImplGlfw_KeyCallback(from, code, scancode, action, modifiers);
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int code, int action, int modifiers) {
        Events& events = stirred(from);
        events.on_key(code, action, ImGui::GetIO().WantCaptureMouse);
        ImGui_ImplGlfw_MouseButtonCallback(from, code, action, modifiers);
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
        Events& events = stirred(from);
        if (!ImGui::GetIO().WantCaptureMouse) events.input_.wheel += static_cast<float>(y);
        ImGui_ImplGlfw_ScrollCallback(from, x, y);
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
        stirred(from).on_pointer({x, y});
#if IMGUI_VERSION_NUM >= 18700
        ImGui_ImplGlfw_CursorPosCallback(from, x, y);
#endif
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int entered) {
        stirred(from);
        ImGui_ImplGlfw_CursorEnterCallback(from, entered);
    });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned letter) {
        stirred(from);
        if (ImGui::GetIO().WantTextInput) ImGui_ImplGlfw_CharCallback(from, letter);
    });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        std::transform(paths, paths + count, std::back_inserter(stirred(from).input_.dropped), path_from_utf8);
    });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* from, int, int) { stirred(from); });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) { stirred(from); });
}

Events::~Events() {
    stirred(window_);
    ImGui_ImplGlfw_Shutdown();
}

void Events::on_key(int code, int action, bool for_widgets) {
    const std::optional<Key> key = to_key(code);
    if (key && action == GLFW_RELEASE) released_.insert(*key);
    if (!key || action != GLFW_PRESS || for_widgets) return;
    released_.erase(*key);
    input_.held.insert(*key);
    input_.pressed.push_back(*key);
    // The way to where a drag starts is no part of the drag.
    if (*key >= Key::mouse_left && !input_.captured) input_.motion = {0, 0};
}

void Events::on_pointer(glm::dvec2 position) {
    if (pointer_) input_.motion += glm::vec2(position - *pointer_);
    pointer_ = position;
}

void Events::capture_mouse(bool capture) {
    if (std::exchange(input_.captured, capture) == capture) return;
    glfwSetInputMode(window_, GLFW_CURSOR, capture ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    stirred(window_);
    ImGui::GetIO().ConfigFlags ^= ImGuiConfigFlags_NoMouse;
    pointer_.emplace();
    glfwGetCursorPos(window_, &pointer_->x, &pointer_->y);
}

Input Events::take() {
    // Events come in the window's own units, which on some screens are larger than pixels.
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window_, &units, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    const float scale = static_cast<float>(pixels) / static_cast<float>(std::max(units, 1));

    Input taken = input_;
    taken.motion *= scale;
    taken.pointer = glm::vec2(pointer_.value_or(glm::dvec2(-1))) * scale;
    for (const Key key : std::exchange(released_, {})) input_.held.erase(key);
    input_ = {.held = std::move(input_.held), .captured = input_.captured};
    return taken;
}

}  // namespace tessera
