#pragma once

#include "shading/kept_drawing.hpp"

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
        Fingerprint rest;  // Changes when the map does, but for the movers in it.
        std::vector<Mover> movers;
    };

    /// Like requests share a map. There is room for at least `room` maps, because a larger image would start empty.
    std::vector<Map> update(gpu::Frame& frame, AssetCache& assets, const Shot& shot, std::span<const Request> requests,
                            int size, int room);

    [[nodiscard]] const gpu::ImageRef& image() const { return image_; }

private:
    gpu::ImageRef image_;
    std::vector<Fingerprint> places_;  // Of the map in each layer.
    std::vector<KeptDrawing::Record> layers_;
    KeptDrawing drawing_;
};

}  // namespace tessera
