#pragma once

#include <atomic>
#include <future>
#include <tessera/window.hpp>

#include "viewer/document.hpp"

namespace cli {

/// Previews and exports a sprite sheet of the document. Another thread, with a renderer of its own, draws it.
class SheetPanel {
public:
    explicit SheetPanel(tessera::RendererOptions device) : device_(std::move(device)) {}
    SheetPanel(const SheetPanel&) = delete;
    SheetPanel& operator=(const SheetPanel&) = delete;
    ~SheetPanel() { cancelled_ = true; }

    void show(Document& document, tessera::Window& window);

private:
    struct Outcome {
        std::optional<tessera::Sheet> preview;
        std::string news;
    };

    [[nodiscard]] Options options_for(const Document& document, bool all_clips) const;
    /// With no path, it is a preview.
    void start(const Options& options, const std::filesystem::path& png);
    void show_preview(tessera::Window& window) const;

    tessera::RendererOptions device_;
    glm::ivec2 cell_{0};
    int directions_ = 8;
    int fps_ = 12;
    bool in_place_ = false;
    bool normals_ = false;
    bool all_clips_ = true;
    tessera::SheetFiles files_;

    int previewed_edits_ = -1;
    Outcome outcome_;
    std::optional<tessera::Renderer> renderer_;  // The job's alone.
    std::atomic<float> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<Outcome> job_;
};

}  // namespace cli
