#pragma once

#include "gpu/frame.hpp"
#include "snapshot/frame_inputs.hpp"

namespace tessera {

/// Bloom and light shafts. Unlike all else, they belong to the screen.
class Glow {
public:
    static bool wanted(const Settings& settings) { return settings.bloom.strength > 0 || settings.shafts.strength > 0; }

    /// Returns the draw that gives the picture with its glow.
    gpu::Draw draw(gpu::Frame& frame, const FrameInputs& inputs, const glm::dmat4& output_from_world,
                   const gpu::ImageRef& picture);

private:
    std::array<gpu::ImageRef, 3> images_;
};

}  // namespace tessera
