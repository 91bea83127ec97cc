// Optional: link tessera::window.
#pragma once

#include <memory>
#include <string>

#include "tessera/controls.hpp"
#include "tessera/renderer.hpp"

struct ImGuiContext;

namespace tessera {

struct WindowOptions {
    std::string title = "Tessera";
    glm::ivec2 size{1280, 720};  ///< Pixels, times the scale of a high-DPI screen.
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

    /// Collects input, less what widgets took. Call it once a frame. If there is none, it waits up to `patience`.
    Input poll(Seconds patience = {});
    [[nodiscard]] bool closed() const;
    [[nodiscard]] glm::ivec2 size() const;  ///< Pixels.
    void capture_mouse(bool capture);
    void set_title(const std::string& title);

    /// Sizes the view to the window, draws a frame and shows it, with `caption` in the corner.
    Result<> show(View& view, const Scene& scene, const AnyCamera& camera, Seconds time,
                  const std::string& caption = {});
    /// Shows the last picture again, under a new caption and widgets.
    Result<> show(const std::string& caption);

    /// Starts a Dear ImGui frame, which the next `show` draws, and makes the window's own context current.
    ImGuiContext* start_widgets();
    /// An ImTextureID that is good until the next `show`.
    std::uintptr_t widget_image(Image image);

private:
    struct State;
    explicit Window(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace tessera
