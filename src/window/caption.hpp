#pragma once

#include <string>

#include "gpu/frame.hpp"

struct ImGuiContext;

namespace tessera {

/// Text over a window's picture, laid out by Dear ImGui and drawn as an ordinary pass.
class Caption {
public:
    Caption();
    Caption(const Caption&) = delete;
    Caption& operator=(const Caption&) = delete;
    ~Caption();

    /// `scale` is how many pixels wide each pixel of the font is.
    void draw(gpu::Frame& frame, const gpu::ImageRef& target, const std::string& caption, float scale);

private:
    ImGuiContext* context_;
    gpu::ImageRef font_;
};

}  // namespace tessera
