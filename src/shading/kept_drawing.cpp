#include "shading/kept_drawing.hpp"

namespace tessera {

void KeptDrawing::update(gpu::Frame& frame, AssetCache& assets, const Shot& shot, std::span<const Job> jobs) {
    if (jobs.empty()) return;
    const gpu::ImageRef& color = jobs[0].target.color.image;
    const gpu::ImageRef& depth = jobs[0].target.depth.image;
    const glm::ivec2 size = gpu::spec_of(depth).size;
    const bool has_movers = std::ranges::any_of(shot.parts->list, &Part::mover);
    if (has_movers) {
        frame.device().ensure(still_depth_, gpu::spec_of(depth));
        if (color) frame.device().ensure(still_color_, gpu::spec_of(color));
    }

    const auto pass_for = [&](const Job& job, const Rect& area, bool movers) {
        MeshPass meshes = job.meshes;
        meshes.frustum = {meshes.viewpoint, area, size};
        meshes.only_movers = movers;
        gpu::DrawPass pass = job.target;
        pass.area = area;
        pass.draws = mesh_draws(frame, assets, shot, meshes);
        return pass;
    };
    std::vector<gpu::DrawPass> stills;
    std::vector<gpu::DrawPass> movers;
    std::vector<gpu::Frame::Region> restored;
    for (const Job& job : jobs) {
        const Fingerprint rest = Fingerprint::of(job.rest, has_movers);
        for (const Rect& area : job.record->still.update(rest, *job.target.area)) {
            gpu::DrawPass& pass = stills.emplace_back(pass_for(job, area, false));
            if (has_movers) std::tie(pass.color.image, pass.depth.image) = std::tie(still_color_, still_depth_);
        }
        for (const Rect& area :
             job.record->whole.update(rest, *job.target.area, footprints(job.movers, job.meshes.viewpoint, size, 1))) {
            if (!has_movers) continue;
            restored.push_back({job.target.depth.layer, area});
            gpu::DrawPass& pass = movers.emplace_back(pass_for(job, area, true));
            pass.color.clear = pass.depth.clear = std::nullopt;
        }
    }
    frame.run(stills);
    frame.copy(still_depth_, depth, restored);
    if (color) frame.copy(still_color_, color, restored);
    frame.run(movers);
}

}  // namespace tessera
