#include "shading/kept_drawing.hpp"

namespace tessera {
namespace {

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

/// Round all of the movers, in coarse steps, so that it seldom changes.
Rect room_for(std::span<const Footprint> movers, const Rect& region) {
    constexpr int step = 32;
    Rect room;
    for (const Footprint& mover : movers) room = room.joined(mover.pixels.clipped(region));
    return room.empty() ? room : Rect{room.min / step * step, (room.max + step - 1) / step * step}.clipped(region);
}

}  // namespace

void KeptDrawing::copy_stills(gpu::Frame& frame, const gpu::DrawPass& target, std::span<const Rect> areas,
                              Direction direction) const {
    for (const auto& [copy, picture] : {std::tie(still_color_, target.color), std::tie(still_depth_, target.depth)}) {
        if (!copy.image) continue;
        std::vector<gpu::Frame::Region> regions;
        for (const Rect& area : areas) {
            const Rect part = area.clipped(copy.area);
            if (part.empty()) continue;
            regions.push_back(direction == Direction::save
                                  ? gpu::Frame::Region{part, picture.layer, 0, -copy.area.min}
                                  : gpu::Frame::Region{part.moved(-copy.area.min), 0, picture.layer, copy.area.min});
        }
        direction == Direction::save ? frame.copy(picture.image, copy.image, regions)
                                     : frame.copy(copy.image, picture.image, regions);
    }
}

KeptDrawing::Stale KeptDrawing::take_movers_out(gpu::Frame& frame, const Job& job) {
    const Rect& region = *job.target.area;
    const auto changed = [&](std::span<const ChangingBox> boxes) {
        return footprints(boxes, job.meshes.viewpoint, size_of(job), 1);
    };
    const std::vector<Footprint> movers = changed(job.contents->movers());
    const bool all_new = stills_.rest() != job.rest;
    Stale stale{.stills = stills_.update(job.rest, region, changed(job.contents->edits())),
                .movers = movers_.update(job.rest, region, movers)};

    const Rect held = still_depth_.area;
    const Rect room = room_for(movers, region);
    stale.room = room.empty() || all_new || !held.contains(room) ? room : held;
    if (stale.room != held) stale.movers = {held.joined(room).clipped(region)};
    if (!all_new) copy_stills(frame, job.target, stale.movers, Direction::restore);
    return stale;
}

void KeptDrawing::save_stills(gpu::Frame& frame, const Job& job, const Stale& stale) {
    if (stale.room == still_depth_.area) return copy_stills(frame, job.target, stale.stills, Direction::save);
    for (const auto& [copy, picture] :
         {std::tie(still_color_, job.target.color), std::tie(still_depth_, job.target.depth)}) {
        copy = {};
        if (picture.image && !stale.room.empty()) copy.crop_to(frame, stale.room, gpu::spec_of(picture.image).format);
    }
    copy_stills(frame, job.target, {&stale.room, 1}, Direction::save);
}

void KeptDrawing::update(const FrameContext& context, std::span<const Job> jobs) {
    std::vector<Stale> stale;
    std::vector<gpu::DrawPass> passes;
    for (const Job& job : jobs) {
        for (const Rect& area : stale.emplace_back(job.picture->take_movers_out(context.frame, job)).stills)
            passes.push_back(pass_for(context, job, area, DrawItems::Which::stills));
    }
    context.frame.run(passes);

    passes.clear();
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        const Job& job = jobs[index];
        job.picture->save_stills(context.frame, job, stale[index]);
        std::vector<Rect> areas = stale[index].movers;
        for (const Rect& area : stale[index].stills) {  // A mover that is drawn twice looks the same.
            const Rect part = area.clipped(stale[index].room);
            if (std::ranges::none_of(areas, [&](const Rect& other) { return other.contains(part); }))
                areas.push_back(part);
        }
        for (const Rect& area : areas) {
            const Rect part = area.clipped(stale[index].room);
            if (!part.empty()) passes.push_back(pass_for(context, job, part, DrawItems::Which::movers));
        }
    }
    context.frame.run(passes);
}

}  // namespace tessera
