#include "ortho/stages.hpp"

#include "ortho/assemble.frag.hpp"
#include "ortho/tile_light.frag.hpp"
#include "ortho/tile_surfaces.frag.hpp"
#include "shading/capture.frag.hpp"
#include "shading/daylight.hpp"
#include "shading/direct.hpp"
#include "shading/relief.hpp"

namespace tessera {
namespace {

constexpr glm::ivec2 stored_size(Tile::stored_side);

gpu::Draw placed(gpu::Frame& frame, const Tile& tile, const gpu::Program& program,
                 std::initializer_list<gpu::ImageRef> images) {
    gpu::Draw draw{.program = program,
                   .bindings = {frame.uniforms(glm::ivec3(-tile.picture_from_stored, tile.layer))},
                   .scissor = tile.seen.moved(tile.picture_from_stored)};
    for (const gpu::ImageRef& image : images) draw.bindings.push_back(gpu::sampled(image));
    return draw;
}

Detail detail_of(const Shot& shot, const Tile& tile) {
    const glm::mat4 from_texel = tile.space().relative_from_texel;
    // Glass is sorted from a point so far towards the viewer that every tile agrees on the order.
    return {.center = glm::vec3(from_texel[3]) * 1e3f,
            .error = shot.settings.probe.detail / 2 * glm::length(from_texel[0])};
}

}  // namespace

void capture_tiles(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const TileSet& tiles,
                   KeptDrawing& drawing) {
    std::vector<KeptDrawing::Job> jobs;
    for (const Tile& tile : tiles.tiles) {
        const Detail detail = detail_of(shot, tile);
        jobs.push_back({&tile.record->captured,
                        Fingerprint::of(tile.viewpoint, tile.contents.still, detail, shot.material_settings()),
                        tile.contents.movers,
                        {.viewpoint = tile.viewpoint,
                         .frustum = Frustum(tile.viewpoint),
                         .fragment = shaders::capture_frag,
                         .detail = detail,
                         .pixels = stored_size},
                        {.color = {tiles.gbuffer, tile.layer, glm::vec4(0)},
                         .depth = {tiles.nearness, tile.layer, glm::vec4(0)},
                         .area = tile.record->region.grown(glsl::gutter)}});
    }
    drawing.update(frame, assets, shot, jobs);
}

void light_tiles(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const TileSet& tiles, const Lights& lights) {
    const bool has_glass = shot.has_glass();
    std::vector<gpu::DrawPass> reliefs;
    std::vector<gpu::DrawPass> lit;
    std::vector<gpu::DrawPass> glass;
    for (const Tile& tile : tiles.tiles) {
        Tile::Record& record = *tile.record;
        const ReliefPass relief(shot.settings, tile.space(), ~0U);
        std::vector<Footprint> changing = tile.movers(relief.reach() + 1);
        for (const Rect& area :
             record.relieved.update(Fingerprint::of(record.captured.whole.rest(), relief), tile.seen, changing))
            reliefs.push_back({.color = {tiles.relief, tile.layer},
                               .area = area,
                               .draws = {relief.draw(frame, tiles.gbuffer, tiles.nearness)}});

        const Shading shading = lights.shading(shot, 0, tile.viewpoint, stored_size);
        const glsl::ParallelHaze haze = parallel_haze(shot, tile.viewpoint.origin, shot.camera.forward());
        std::ranges::copy(shading.changing, std::back_inserter(changing));
        for (const Rect& area :
             record.lit.update(Fingerprint::of(record.relieved.rest(), shading.rest(), haze), tile.seen, changing)) {
            lit.push_back(
                {.color = {tiles.colors, tile.layer},
                 .area = area,
                 .draws = {{.program = {.fragment = shaders::tile_light_frag, .variant = shading.variant},
                            .bindings = lights.bind(
                                frame, shot, shading,
                                {frame.uniforms(tile.space()), gpu::sampled(tiles.gbuffer),
                                 gpu::sampled(tiles.nearness), gpu::sampled(tiles.relief), frame.uniforms(haze)})}}});
            if (!has_glass) continue;
            MeshPass meshes = direct_pass(frame, shot, lights, shading, tile.viewpoint, haze);
            meshes.frustum = {tile.viewpoint, area, stored_size};
            meshes.detail = detail_of(shot, tile);
            meshes.glass = true;
            glass.push_back({{tiles.colors, tile.layer},
                             {tiles.nearness, tile.layer},
                             area,
                             mesh_draws(frame, assets, shot, meshes)});
        }
    }
    frame.run(reliefs);
    frame.run(lit);
    frame.run(glass);
}

void assemble_tiles(gpu::Frame& frame, const Shot& shot, const TileSet& tiles, gpu::DrawPass pass) {
    const gpu::Program program{.fragment = shaders::assemble_frag, .blend = !shot.settings.output.transparent};
    for (const Tile& tile : tiles.tiles) pass.draws.push_back(placed(frame, tile, program, {tiles.colors}));
    frame.run(pass);
}

void assemble_surfaces(gpu::Frame& frame, const TileSet& tiles, gpu::DrawPass pass) {
    for (const Tile& tile : tiles.tiles)
        pass.draws.push_back(
            placed(frame, tile, {.fragment = shaders::tile_surfaces_frag}, {tiles.gbuffer, tiles.nearness}));
    frame.run(pass);
}

}  // namespace tessera
