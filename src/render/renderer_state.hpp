#pragma once

#include "gpu/device.hpp"
#include "shading/asset_cache.hpp"

namespace tessera {

struct RendererState {
    template <class Source>
    explicit RendererState(const Source& source) : device(source) {}

    gpu::Device device;
    AssetCache assets;
};

}  // namespace tessera
