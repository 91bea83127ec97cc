#include "shading/kept_drawing.hpp"

namespace tessera {
namespace {

struct ImageCopy {
    gpu::ImageRef from;
    gpu::ImageRef to;
    std::vector<gpu::Frame::Region> regions;
};

glm::ivec2 size_of(const KeptDrawing::Job& job) { return gpu::spec_of(job.target.depth.image).size; }

gpu::DrawPass pass_for(const FrameContext& context, const KeptDrawing::Job& job, const Rect& area,
                       DrawItems::Which which) {
    MeshPass meshes = job.meshes;
    meshes.frustum = {meshes.viewpoint, area, size_of(job)};
    meshes.which = which;
    gpu::DrawPass pass = job.target;
    pass.area = area;
    pass.draws = mesh_draws(context, meshes);
    if (which == DrawItems::Which::movers) pass.color.clear = pass.depth.clear = std::nullopt;
    return pass;
}

}  // namespace

void KeptDrawing::update(const FrameContext& context, std::span<const Job> jobs) {
    std::vector<gpu::DrawPass> stills;
    std::vector<ImageCopy> copies;
    std::vector<gpu::DrawPass> movers;
    for (const Job& job : jobs) {
        KeptDrawing& kept = *job.picture;
        const Rect& region = *job.target.area;
        const auto changed = [&](std::span<const ChangingBox> boxes) {
            return footprints(boxes, job.meshes.viewpoint, size_of(job), 1);
        };
        for (const Rect& area : kept.stills_.update(job.rest, region, changed(job.contents->edits()))) {
            gpu::DrawPass& pass = stills.emplace_back(pass_for(context, job, area, DrawItems::Which::stills));
            if (!kept.still_depth_) continue;
            pass.color = {kept.still_color_, 0, pass.color.clear};
            pass.depth = {kept.still_depth_, 0, pass.depth.clear};
        }

        const std::vector<Rect> stale = kept.whole_.update(job.rest, region, changed(job.contents->changing));
        const bool has_movers = job.contents->has_movers();
        const auto exchange_with = [&](gpu::ImageRef& copy, const gpu::Attachment& target) {
            if (copy) {
                ImageCopy& restored = copies.emplace_back(ImageCopy{copy, target.image});
                for (const Rect& area : stale) restored.regions.push_back({area, 0, target.layer});
                if (!has_movers) copy = nullptr;
            } else if (has_movers && target.image) {
                copy = context.device().create_image({size_of(job), gpu::spec_of(target.image).format});
                copies.push_back({target.image, copy, {{region, target.layer, 0}}});
            }
        };
        exchange_with(kept.still_color_, job.target.color);
        exchange_with(kept.still_depth_, job.target.depth);
        if (!has_movers) continue;
        for (const Rect& area : stale) movers.push_back(pass_for(context, job, area, DrawItems::Which::movers));
    }
    context.frame.run(stills);
    for (const auto& [from, to, regions] : copies) context.frame.copy(from, to, regions);
    context.frame.run(movers);
}

}  // namespace tessera
