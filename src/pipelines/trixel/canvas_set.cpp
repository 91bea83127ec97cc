#include "pipelines/trixel/canvas_set.hpp"

#include <set>

#include "pipelines/trixel/voxel_jobs.hpp"
#include "shading/mesh_draws.hpp"
#include "support/failure.hpp"

namespace tessera {
namespace {

void allocate(gpu::Device& device, Drawing& drawing, const FramePlan& frame) {
    using gpu::Format;
    const Rect& area = drawing.plan->area;
    const int block = frame.lattice.block;
    glsl::VoxelParams& params = drawing.params;
    params = {.canvas = frame.shading,
              .collapse_bits = frame.lattice.collapse_bits,
              .block = block,
              .divisions = frame.lattice.divisions};
    params.canvas.corner = area.min;
    params.canvas.size = area.size();
    params.first_anchor =
        (glm::ivec2(glm::floor(glm::dvec2(area.min) / static_cast<double>(block))) - 2) & glm::ivec2(~1, ~0);
    params.anchor_count = (area.size() / block + 8) / glm::ivec2(2, 1);

    CanvasImages& images = *drawing.images;
    device.ensure(images.colors, {area.size(), Format::rgba8});
    device.ensure(images.ids, {area.size(), Format::r32ui});
    device.ensure(images.depths, {area.size(), Format::depth});
    device.ensure(images.anchor_depths, {params.anchor_count, Format::r32ui, 0, gpu::Filled::by_compute});
    device.ensure(images.anchor_winners, {params.anchor_count, Format::r32ui, 0, gpu::Filled::by_compute});
}

}  // namespace

void CanvasSet::release_ids(CanvasImages& images) {
    if (images.id_count() > 0) free_ids_.give_back(images.first_id, images.id_count());
    images.jobs.clear();
    images.shapes.clear();
}

void CanvasSet::prepare(gpu::Frame& frame, FramePlan plan) {
    plan_ = std::move(plan);
    drawings_.clear();
    std::set<std::uint64_t> present;
    for (const CanvasPlan& canvas : plan_.canvases) present.insert(canvas.node.stamp);
    for (auto kept = images_.begin(); kept != images_.end();) {
        if (!present.contains(kept->first)) release_ids(kept->second);
        kept = present.contains(kept->first) ? std::next(kept) : images_.erase(kept);
    }

    // A canvas that is drawn anew gets new ids, so its ancestors must be drawn anew too.
    std::vector<bool> stale(plan_.canvases.size());
    for (std::size_t index = stale.size(); index-- > 0;) {
        const CanvasPlan& canvas = plan_.canvases[index];
        stale[index] = !canvas.drawn.empty() &&
                       (images_[canvas.node.stamp].state.update(canvas.state) ||
                        std::ranges::any_of(canvas.children, [&](std::size_t child) { return stale[child]; }));
    }

    std::vector<VoxelJobs> jobs;
    std::vector<std::shared_ptr<const VoxelBatch>> batches;
    for (std::size_t index = 0; const CanvasPlan& canvas : plan_.canvases) {
        if (!stale[index++]) continue;
        CanvasImages& images = images_[canvas.node.stamp];
        release_ids(images);
        allocate(frame.device(), drawings_.emplace_back(Drawing{&canvas, &images}), plan_);
        jobs.emplace_back(plan_, canvas).list_batches(batches);
    }

    const std::vector<std::uint32_t> firsts = pool_.hold(frame, batches);
    std::span<const std::uint32_t> remaining = firsts;
    for (std::size_t index = 0; index < drawings_.size(); ++index) {
        Drawing& drawing = drawings_[index];
        CanvasImages& images = *drawing.images;
        const std::vector<gpu::Binding> tables = jobs[index].write(frame, remaining, drawing);
        for (const PlacedShape& shape : drawing.plan->shapes) {
            images.shapes.push_back(shape.owner);
            images.covered.add(shape.instance.trixels());
        }
        for (const std::size_t child : drawing.plan->children)
            images.covered.add(plan_.canvases[child].drawn.moved(plan_.canvases[child].offset));
        if (images.id_count() == 0) continue;

        const auto first_id = free_ids_.take(images.id_count(), 1);
        if (!first_id) fail(Code::limit, "there are too many voxels in sight to give each an id");
        drawing.params.canvas.first_id = images.first_id = static_cast<std::uint32_t>(*first_id);
        if (!images.jobs.empty())
            drawing.voxel_bindings = {frame.uniforms(drawing.params), pool_.binding(), tables[0], tables[1]};
    }
}

std::vector<glm::uvec4> CanvasSet::owners() const {
    std::vector<glm::uvec4> runs;
    for (const auto& [stamp, images] : images_) {
        const auto add = [&, first = images.first_id](std::uint32_t number, const Owner& owner) {
            if (number == 0 || runs.back().y != object_number(owner.node))
                runs.emplace_back(first + number, object_number(owner.node), 0, 0);
        };
        for (std::uint32_t job = 0; job < images.jobs.size(); ++job) add(job * glsl::job_size, images.jobs[job].owner);
        for (std::uint32_t number = images.voxel_ids(); const Owner& shape : images.shapes) add(number++, shape);
    }
    std::ranges::sort(runs, {}, [](glm::uvec4 run) { return run.x; });
    return runs;
}

std::pair<Owner, std::optional<std::uint32_t>> CanvasSet::identify(std::uint32_t id) const {
    for (const auto& [stamp, images] : images_) {
        const std::uint32_t number = id - images.first_id;
        if (id < images.first_id || number >= images.id_count()) continue;
        if (number >= images.voxel_ids()) return {images.shapes[number - images.voxel_ids()], std::nullopt};
        const JobSource& job = images.jobs[number / glsl::job_size];
        return {job.owner, job.batch->indices.at(job.first + number % glsl::job_size)};
    }
    fail(Code::internal, "the canvas holds an id that nothing drew");
}

}  // namespace tessera
