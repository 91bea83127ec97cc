#pragma once

#include <string>

#include "gpu/frame.hpp"
#include "tessera/image.hpp"

struct ImGuiContext;

namespace tessera {

/// A caption and widgets over a window's picture, laid out by Dear ImGui and drawn as an ordinary pass.
class Interface {
public:
    Interface();
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    [[nodiscard]] ImGuiContext* context() const { return context_; }
    /// Starts a frame, unless one is under way. `content_scale` is the screen's.
    void start(float content_scale);
    std::uintptr_t add_image(Image image);
    /// Ends the frame.
    void finish(const std::string& caption);
    /// Adds the finished frame's draws to `pass`.
    void draw(gpu::Frame& frame, gpu::DrawPass& pass);

private:
    ImGuiContext* context_;
    gpu::ImageRef font_;
    std::vector<Image> images_;  // Their ids count from 1; the font's is 0.
    float scale_ = 0;
    bool started_ = false;
};

}  // namespace tessera
