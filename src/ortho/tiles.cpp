#include "ortho/tiles.hpp"

#include "support/slots.hpp"

namespace tessera {

glsl::TexelSpace Tile::space() const {
    constexpr double step = 2.0 / stored_side;
    const glm::dmat4 clip_from_texel({step, 0, 0, 0}, {0, step, 0, 0}, {-1, -1, 0, 1}, {0, 0, 1, 0});
    return {glm::inverse(glm::dmat4(viewpoint.clip_from_relative)) * clip_from_texel, layer};
}

void TileSet::plan(gpu::Device& device, const Shot& shot, const PixelGrid& grid) {
    using gpu::Format;
    const glm::ivec2 stored(Tile::stored_side);
    // The world's origin is in the middle of a tile, so that a small model needs only one.
    constexpr double half = Tile::side / 2.0;
    const glm::i64vec2 first = glm::floor((glm::dvec2(grid.corner) + half) / (2 * half)) * (2 * half) - half;
    const Rect picture = Rect{.max = shot.size}.moved(grid.corner - first);

    tiles.clear();
    std::vector<Fingerprint> wanted;
    for (int y = 0; y < picture.max.y; y += Tile::side) {
        for (int x = 0; x < picture.max.x; x += Tile::side) {
            const glm::ivec2 corner = glm::ivec2(x, y) - glsl::gutter;
            Tile tile{.viewpoint = grid.viewpoint(first + glm::i64vec2(corner), stored),
                      .picture_from_stored = corner - picture.min,
                      .seen = picture.moved(-corner).clipped(Rect{.max = stored}.grown(-glsl::gutter))};
            tile.contents = contents(shot.parts->list, Frustum(tile.viewpoint));
            if (tile.contents.empty()) continue;
            wanted.push_back(Fingerprint::of(tile.viewpoint));
            tiles.push_back(std::move(tile));
        }
    }

    const std::size_t layers = std::max({records_.size(), tiles.size(), std::size_t{1}});
    const auto ensure = [&](gpu::ImageRef& image, Format format) {
        return device.ensure(image, {stored, format, static_cast<int>(layers)});
    };
    if (ensure(gbuffer, Format::rgba32ui)) {
        ensure(nearness, Format::depth);
        ensure(relief, Format::r32ui);
        ensure(colors, Format::rgba8);
        places_.assign(layers, {});
        records_.assign(layers, {});
    }
    for (std::size_t index = 0; const int layer : assign_slots(places_, wanted)) {
        Tile& tile = tiles[index];
        tile.layer = layer;
        tile.record = &records_[layer];
        if (tile.record->viewpoint.update(places_[layer] = wanted[index++])) tile.record->region = {};
        tile.record->region = tile.record->region.joined(tile.seen);
    }
}

}  // namespace tessera
