#pragma once

#include <map>
#include <memory>

#include "geometry/mesh_data.hpp"
#include "gpu/frame.hpp"
#include "tessera/image.hpp"

namespace tessera {

/// The device's copies of a scene's unchanging data. Each is made when first drawn, and goes when its original does.
class AssetCache {
public:
    gpu::Slice vertices(gpu::Frame& frame, const std::shared_ptr<const Geometry>& geometry);
    /// In place of `vertices`, for a geometry that has nothing else.
    gpu::Slice positions(gpu::Frame& frame, const std::shared_ptr<const Geometry>& geometry);
    /// Of a MeshData, or a Simplified one.
    template <class Triangles>
    gpu::Slice indices(gpu::Frame& frame, const std::shared_ptr<const Triangles>& triangles) {
        return buffer(frame, triangles, std::as_bytes(std::span(triangles->indices)));
    }
    /// No image gives a white one.
    gpu::ImageRef texture(gpu::Frame& frame, const std::shared_ptr<const Image>& image);

    void drop_orphans();

private:
    template <class Copy>
    using Copies = std::map<std::weak_ptr<const void>, Copy, std::owner_less<>>;

    gpu::Slice buffer(gpu::Frame& frame, const std::shared_ptr<const void>& owner, std::span<const std::byte> bytes);

    Copies<gpu::BufferRef> buffers_;
    Copies<gpu::ImageRef> textures_;
    std::shared_ptr<const Image> white_ = std::make_shared<const Image>(Image{{1, 1}, {{255, 255, 255, 255}}});
};

}  // namespace tessera
