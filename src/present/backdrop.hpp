#pragma once

#include "gpu/frame.hpp"
#include "snapshot/frame_inputs.hpp"

namespace tessera {

/// The sky behind a parallel view, as a level camera that faces the same way would see it.
class Backdrop {
public:
    /// A pass that fills `picture` with it, or with `flat` if the settings ask for none.
    gpu::DrawPass start(gpu::Frame& frame, const FrameInputs& inputs, glm::vec3 forward, glm::vec4 flat,
                        const gpu::ImageRef& picture);

private:
    Fingerprint state_;
    gpu::ImageRef sky_;
};

}  // namespace tessera
