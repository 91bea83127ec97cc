#include "pipelines/ortho/stages.hpp"

#include "pipelines/ortho/assemble.frag.hpp"
#include "pipelines/ortho/tile_light.frag.hpp"
#include "pipelines/ortho/tile_surfaces.frag.hpp"
#include "shading/daylight.hpp"
#include "shading/direct.hpp"

namespace tessera::ortho {
namespace {

gpu::Draw placed(gpu::Frame& frame, const Tile& tile, const gpu::Program& program,
                 std::initializer_list<gpu::ImageRef> images) {
    gpu::Draw draw{.program = program,
                   .bindings = {frame.uniforms(glm::ivec3(-tile.picture_from_stored, tile.layer))},
                   .scissor = tile.needed.moved(tile.picture_from_stored)};
    for (const gpu::ImageRef& image : images) draw.bindings.push_back(gpu::sampled(image));
    return draw;
}

glsl::ParallelHaze haze_of(const FrameInputs& inputs, const Tile& tile) {
    return parallel_haze(inputs, tile.viewpoint.origin, inputs.camera.forward());
}

}  // namespace

Lights CastShadows::operator()(const FrameContext& context, const PixelGrid& grid) {
    const FrameInputs& inputs = context.inputs;
    return {context, std::array{anchor_in_sight(grid.viewpoint(grid.corner, inputs.size), inputs.scene.items.bounds)},
            maps_};
}

CapturedTiles Capture::operator()(const FrameContext& context, const PixelGrid& grid) {
    CapturedTiles captured{tiles_in_sight(context.inputs, grid)};
    const std::vector<Page*> pages = pointers_to(captured.tiles);
    gbuffer_.place(context.device(), glm::ivec2(Tile::stored_side), pages);
    captured.gbuffer = gbuffer_.capture(context, pages);
    return captured;
}

LitTiles Lighting::operator()(const FrameContext& context, const CapturedTiles& captured, const Lights& lights) {
    std::vector<KeptLighting::Job> jobs;
    for (const Tile& tile : captured.tiles) {
        const glsl::ParallelHaze haze = haze_of(context.inputs, tile);
        jobs.push_back(
            {.page = &tile,
             .area = tile.needed,
             .light = {.program = {.fragment = shaders::tile_light_frag}, .bindings = {context.frame.uniforms(haze)}},
             .rest = Fingerprint::of(haze)});
    }
    const std::vector<KeptLighting::Relit> relit = lighting_.update(context, captured.gbuffer, lights, std::move(jobs));

    std::vector<gpu::DrawPass> glass;
    for (std::size_t index = 0; context.inputs.has_glass() && index < relit.size(); ++index) {
        const Tile& tile = captured.tiles[index];
        for (const Rect& area : relit[index].areas) {
            MeshPass meshes =
                direct_pass(context, lights, relit[index].shading, tile.viewpoint, haze_of(context.inputs, tile));
            meshes.frustum = {tile.viewpoint, area, tile.stored_size};
            meshes.detail = tile.detail;
            meshes.glass = true;
            glass.push_back({{lighting_.colors(), tile.layer},
                             {captured.gbuffer.nearness, tile.layer},
                             area,
                             mesh_draws(context, meshes)});
        }
    }
    context.frame.run(glass);
    return {lighting_.colors()};
}

InternalPicture Assemble::operator()(const FrameContext& context, const PixelGrid& grid, const CapturedTiles& captured,
                                     const LitTiles& lit) {
    const FrameInputs& inputs = context.inputs;
    const glm::vec4 flat = flat_background(inputs, inputs.settings.sky.flat, inputs.settings.output.gamma);
    gpu::DrawPass pass =
        backdrop_.start(context.frame, inputs, inputs.camera.forward(), flat, InternalPicture::fit(context, picture_));
    const gpu::Program program{.fragment = shaders::assemble_frag, .blend = !inputs.settings.output.transparent};
    for (const Tile& tile : captured.tiles) pass.draws.push_back(placed(context.frame, tile, program, {lit.colors}));
    context.frame.run(pass);
    return {picture_, {.offset = grid.corner}};
}

PictureSurfaces AssembleSurfaces::operator()(const FrameContext& context, const PixelGrid& grid,
                                             const CapturedTiles& captured) {
    gpu::DrawPass pass = surfaces_.start(context);
    for (const Tile& tile : captured.tiles)
        pass.draws.push_back(placed(context.frame, tile, {.fragment = shaders::tile_surfaces_frag},
                                    {captured.gbuffer.surfaces, captured.gbuffer.nearness}));
    context.frame.run(pass);
    surfaces_.viewpoint = grid.viewpoint(grid.corner, context.inputs.size);
    return surfaces_;
}

}  // namespace tessera::ortho
