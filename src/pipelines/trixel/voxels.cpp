#include "pipelines/trixel/anchors.comp.hpp"
#include "pipelines/trixel/cube.frag.hpp"
#include "pipelines/trixel/cube.vert.hpp"
#include "pipelines/trixel/gather.frag.hpp"
#include "pipelines/trixel/gather.vert.hpp"
#include "pipelines/trixel/stages.hpp"

namespace tessera::trixel {
namespace {

void run_anchors(gpu::Frame& frame, const CanvasSet& canvases, std::uint32_t variant) {
    constexpr int most_groups = 32768;  // In one row; every device allows 65535.
    std::vector<gpu::ComputePass> passes;
    for (const Drawing& drawing : canvases.drawings()) {
        const int groups = (drawing.params.jobs + glsl::jobs_per_group - 1) / glsl::jobs_per_group;
        if (groups == 0 || (variant == glsl::voxels_elect && drawing.params.number_bits > 0)) continue;
        const CanvasImages& images = *drawing.images;
        frame.clear(variant == glsl::voxels_elect ? images.anchor_winners : images.anchor_depths);
        const int rows = (groups + most_groups - 1) / most_groups;
        gpu::ComputePass pass{shaders::anchors_comp,
                              drawing.voxel_bindings,
                              {(groups + rows - 1) / rows, rows, 1},
                              drawing.variant | variant};
        pass.bindings.insert(pass.bindings.end(),
                             {gpu::written(images.anchor_depths), gpu::written(images.anchor_winners)});
        passes.push_back(std::move(pass));
    }
    frame.run(passes);
}

gpu::Draw gather(const Drawing& drawing) {
    gpu::Draw draw{.program = {shaders::gather_vert, shaders::gather_frag, drawing.variant & glsl::voxels_numbered},
                   .bindings = drawing.voxel_bindings};
    draw.bindings[0].users = gpu::Binding::Users::vertex;
    draw.bindings.insert(draw.bindings.end(),
                         {gpu::sampled(drawing.images->anchor_depths), gpu::sampled(drawing.images->anchor_winners)});
    return draw;
}

gpu::Draw cubes(const Drawing& drawing) {
    const auto first = static_cast<std::uint32_t>(drawing.params.jobs * glsl::job_size);
    gpu::Draw draw{.program = {shaders::cube_vert, shaders::cube_frag, drawing.variant & glsl::voxels_resampled},
                   .bindings = drawing.voxel_bindings,
                   .runs = {{6 * first, 6 * (drawing.images->voxel_ids() - first)}}};
    for (gpu::Binding& binding : draw.bindings) binding.users = gpu::Binding::Users::vertex;
    draw.bindings[0].users = gpu::Binding::Users::both;
    return draw;
}

}  // namespace

CanvasAnchors FindVoxelDepths::operator()(const FrameContext& context) {
    meshes_ = voxelize_meshes(context.inputs.scene.items, meshes_, !context.inputs.settings.glass.blend);
    canvases_.prepare(context.frame, plan_frame(context.inputs, meshes_));
    run_anchors(context.frame, canvases_, 0);
    return {canvases_};
}

CanvasLayers color_voxels(const FrameContext& context, const CanvasAnchors& anchors) {
    gpu::Frame& frame = context.frame;
    const CanvasSet& canvases = anchors.canvases;
    run_anchors(frame, canvases, glsl::voxels_elect);
    std::vector<gpu::DrawPass> passes;
    for (const Drawing& drawing : canvases.drawings()) {
        gpu::DrawPass& pass = passes.emplace_back(drawing.pass());
        pass.color.clear = pass.depth.clear = glm::vec4(0);  // An id is only read where there is a depth.
        if (drawing.params.jobs > 0)
            drawing.on_grid.draw(pass, gather(drawing), [&](const Rect& band) { return drawing.texels(band); });
        if (drawing.params.jobs < std::ssize(drawing.images->jobs)) pass.draws.push_back(cubes(drawing));
    }
    frame.run(passes);
    return {canvases};
}

}  // namespace tessera::trixel
