#pragma once

#include "shading/kept_drawing.hpp"
#include "support/layer_pool.hpp"

namespace tessera {

/// Shadow maps, as layers of one image. Each is kept until its layer is needed for another, and what moves in it
/// redraws only the part that it touches.
class DepthMaps {
public:
    struct Request {
        Viewpoint viewpoint;
        Detail detail;
        Shell shell{};
    };
    struct Map {
        int layer = 0;
        Fingerprint rest;  // Changes when the map does, but for what is changing among its casters.
        Contents casters;
    };

    /// Like requests share a map. Maps that are no longer asked for are kept until there are `room` in all.
    std::vector<Map> update(const FrameContext& context, std::span<const Request> requests, int size, int room);

    [[nodiscard]] const gpu::ImageRef& image() const { return image_; }

private:
    gpu::ImageRef image_;
    LayerPool pool_;
    std::vector<KeptDrawing> layers_;
};

}  // namespace tessera
