#pragma once

#include "shading/asset_cache.hpp"
#include "snapshot/frame_inputs.hpp"

namespace tessera {

/// What all drawing needs: where its commands go, the device's copies of meshes and textures, and what the frame shows.
struct FrameContext {
    gpu::Frame& frame;
    AssetCache& assets;
    const FrameInputs& inputs;

    [[nodiscard]] gpu::Device& device() const { return frame.device(); }
};

}  // namespace tessera
