// Optional: link tessera::window.
#pragma once

#include <memory>
#include <string>

#include "tessera/controls.hpp"
#include "tessera/renderer.hpp"

namespace tessera {

struct WindowOptions {
    std::string title = "Tessera";
    glm::ivec2 size{1280, 720};
    RendererOptions renderer;
};

/// A resizable window and a renderer that can draw to it. Use it from the main thread only.
class Window {
public:
    static Result<Window> open(const WindowOptions& options = {});
    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// Views that this window shows must come from this renderer.
    [[nodiscard]] Renderer renderer() const;

    /// Collects input. Call it once a frame.
    Input poll();
    [[nodiscard]] bool closed() const;
    void capture_mouse(bool capture);
    void set_title(const std::string& title);

    /// Sizes the view to the window, draws a frame and shows it, with `caption` in the corner.
    Result<> show(View& view, const Scene& scene, const AnyCamera& camera, Seconds time,
                  const std::string& caption = {});

private:
    struct State;
    explicit Window(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace tessera
