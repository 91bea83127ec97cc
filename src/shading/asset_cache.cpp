#include "shading/asset_cache.hpp"

#include <algorithm>

namespace tessera {

gpu::Slice AssetCache::buffer(gpu::Frame& frame, const std::shared_ptr<const void>& owner,
                              std::span<const std::byte> bytes) {
    auto entry = buffers_.find(owner);
    if (entry == buffers_.end()) entry = buffers_.emplace(owner, frame.upload(bytes)).first;
    return gpu::whole(entry->second);
}

gpu::Slice AssetCache::vertices(gpu::Frame& frame, const std::shared_ptr<const Geometry>& geometry) {
    return buffer(frame, geometry, std::as_bytes(std::span(geometry->vertices)));
}

gpu::Slice AssetCache::positions(gpu::Frame& frame, const std::shared_ptr<const Geometry>& geometry) {
    std::vector<glm::vec3> positions;
    if (!buffers_.contains(geometry))
        std::ranges::transform(geometry->vertices, std::back_inserter(positions), &Vertex::position);
    return buffer(frame, geometry, std::as_bytes(std::span(positions)));
}

gpu::ImageRef AssetCache::texture(gpu::Frame& frame, const std::shared_ptr<const Image>& image) {
    const auto& source = image ? image : white_;
    auto entry = textures_.find(source);
    if (entry == textures_.end()) {
        const gpu::ImageRef copy = frame.device().create_image(
            {.size = source->size, .format = gpu::Format::srgba8, .filled = gpu::Filled::by_upload, .mipmaps = true});
        frame.upload(copy, std::as_bytes(std::span(source->pixels)));
        entry = textures_.emplace(source, copy).first;
    }
    return entry->second;
}

void AssetCache::drop_orphans() {
    const auto orphaned = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(buffers_, orphaned);
    std::erase_if(textures_, orphaned);
}

}  // namespace tessera
