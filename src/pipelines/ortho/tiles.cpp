#include "pipelines/ortho/tiles.hpp"

namespace tessera {
namespace {

Tile tile_at(const FrameInputs& inputs, const Viewpoint& viewpoint) {
    constexpr double step = 2.0 / Tile::stored_side;
    const glm::dmat4 clip_from_texel({step, 0, 0, 0}, {0, step, 0, 0}, {-1, -1, 0, 1}, {0, 0, 1, 0});
    const glm::mat4 from_texel = glm::inverse(glm::dmat4(viewpoint.clip_from_relative)) * clip_from_texel;
    // Glass is sorted from a point so far towards the viewer that every tile agrees on the order.
    constexpr float scene_depths_away = 1000;
    return {{.key = Fingerprint::of(viewpoint),
             .viewpoint = viewpoint,
             .relative_from_texel = from_texel,
             .stored_size = glm::ivec2(Tile::stored_side),
             .detail = {.center = glm::vec3(from_texel[3]) * scene_depths_away,
                        .error = inputs.settings.probe.detail / 2 * glm::length(from_texel[0])},
             .contents = contents(inputs.scene.items, Frustum(viewpoint))}};
}

}  // namespace

std::vector<Tile> tiles_in_sight(const FrameInputs& inputs, const PixelGrid& grid) {
    const glm::ivec2 stored(Tile::stored_side);
    // The world's origin is in the middle of a tile, so that a small model needs only one.
    constexpr double half = Tile::side / 2.0;
    const glm::i64vec2 first = glm::floor((glm::dvec2(grid.corner) + half) / (2 * half)) * (2 * half) - half;
    const Rect picture = Rect{.max = inputs.size}.moved(grid.corner - first);

    std::vector<Tile> tiles;
    for (int y = 0; y < picture.max.y; y += Tile::side) {
        for (int x = 0; x < picture.max.x; x += Tile::side) {
            const glm::ivec2 corner = glm::ivec2(x, y) - glsl::gutter;
            Tile tile = tile_at(inputs, grid.viewpoint(first + glm::i64vec2(corner), stored));
            tile.picture_from_stored = corner - picture.min;
            tile.needed = picture.moved(-corner).clipped(Rect{.max = stored}.grown(-glsl::gutter));
            if (!tile.contents.empty) tiles.push_back(std::move(tile));
        }
    }
    return tiles;
}

}  // namespace tessera
