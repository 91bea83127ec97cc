#pragma once

#include <optional>

#include "tessera/controls.hpp"

struct GLFWwindow;
struct ImGuiContext;

namespace tessera {

/// Gathers a window's events between polls, and shares them out between the program and its widgets.
class Events {
public:
    Events(GLFWwindow* window, ImGuiContext* widgets);
    Events(const Events&) = delete;
    Events& operator=(const Events&) = delete;
    ~Events();

    void capture_mouse(bool capture);
    Input take();

private:
    /// Also makes the window's widgets current.
    static Events& stirred(GLFWwindow* window);
    void on_key(int code, int action, bool for_widgets);
    void on_pointer(glm::dvec2 position);

    GLFWwindow* window_;
    ImGuiContext* widgets_;
    Input input_;
    std::set<Key> released_;  // They count as held for the rest of the frame, so that no short press is lost.
    std::optional<glm::dvec2> pointer_;
};

}  // namespace tessera
