#include "pipelines/trixel/voxel_jobs.hpp"

#include <bit>

#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

constexpr std::uint32_t no_candidate = ~0U;

/// The side of the model that faces the camera. Tilted voxels are resampled, and then even buried ones can show.
int octant_of(const PlacedVoxels& placed) {
    const glm::vec3 to_viewer = glm::vec3(1) * placed.linear;
    return placed.square ? (to_viewer.x < 0 ? 1 : 0) | (to_viewer.y < 0 ? 2 : 0) | (to_viewer.z < 0 ? 4 : 0)
                         : VoxelModel::from_anywhere;
}

/// The cells that one voxel may cover, a byte an axis, counted from the first.
std::vector<std::uint32_t> candidates_of(const PlacedVoxels& placed) {
    if (placed.square) return {no_candidate};
    const glm::vec3 span =
        glm::ceil(glm::abs(placed.linear[0]) + glm::abs(placed.linear[1]) + glm::abs(placed.linear[2]) - 1e-4f);
    if (std::max({span.x, span.y, span.z}) > limits::voxel_enlargement)
        fail(Code::limit, "voxels cannot be enlarged more than {} times", limits::voxel_enlargement);
    const glm::uvec3 count = glm::max(span, 1.0f);
    std::vector<std::uint32_t> all(std::size_t{count.x} * count.y * count.z);
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        all[index] = index % count.x | index / count.x % count.y << 8 | index / (count.x * count.y) << 16;
    }
    return all;
}

}  // namespace

VoxelJobs::VoxelJobs(const FramePlan& frame, const CanvasPlan& canvas)
    : covered_(canvas.drawn), covered_on_grid_(canvas.drawn) {
    for (const PlacedVoxels& placed : canvas.voxels) {
        const Bounds& bounds = placed.model->summary().bounds.at(placed.joint);
        if (!frame.footprint(placed, bounds).clipped(canvas.drawn).empty()) add(frame, placed, canvas.drawn);
    }
}

std::uint32_t VoxelJobs::add_placement(const PlacedVoxels& placed, int divisions) {
    const glm::mat3 rows = glm::transpose(placed.linear);
    const glm::ivec3 offset = glm::round(glm::clamp(placed.offset * static_cast<double>(divisions), -1e9, 1e9));
    for (int row = 0; row < 3; ++row) placements_.emplace_back(glm::floatBitsToUint(rows[row]), offset[row]);
    return static_cast<std::uint32_t>(placements_.size() - 3);
}

void VoxelJobs::add(const FramePlan& frame, const PlacedVoxels& placed, const Rect& drawn) {
    const Lattice& lattice = frame.lattice;
    const std::uint32_t whole = add_placement(placed, 1);
    const std::uint32_t divided = lattice.divisions > 1 ? add_placement(placed, lattice.divisions) : whole;
    const bool node_on_grid = lattice.on_grid(placed.offset);
    const int octant = octant_of(placed);
    for (const auto& [key, chunk] : placed.model->chunks()) {
        if (key.joint != placed.joint) continue;
        const Rect footprint = frame.footprint(placed, chunk.bounds).clipped(drawn);
        if (footprint.empty()) continue;
        const auto& batch = placed.model->batch(key, chunk, octant, frame.solids_only, placed.swaps.get());
        if (batch->entries.empty()) continue;

        // Voxels between grid points are drawn last, and so win ties unless those added after them have a higher rank.
        const bool between = lattice.divisions > 1 && (key.loose || !node_on_grid);
        if (std::exchange(last_was_between_, between) && !between)
            rank_ = std::min<std::uint32_t>(rank_ + 1, glsl::top_rank);
        (between ? between_ : on_grid_).push_back({&placed, batch, between ? divided : whole, rank_});
        covered_.add(footprint);
        if (between) continue;
        covered_on_grid_.add(footprint);
        const glm::vec4 plane(glm::vec3(1) * placed.linear, 0);
        const glm::dvec2 sums =
            glm::dvec2(-reach(chunk.bounds, -plane), reach(chunk.bounds, plane)) - iso_distance(placed.offset);
        const glm::dvec2 cubes = sums / std::ldexp(1, lattice.collapse_bits);
        sums_ = {std::min(sums_.x, cubes.x), std::max(sums_.y, cubes.y)};
    }
}

void VoxelJobs::divide_anchor_bits(Drawing& drawing) const {
    constexpr double slack = 16;  // For rounding.
    constexpr double deepest = 1 << 25;
    glsl::VoxelParams& params = drawing.params;
    const glm::ivec2 sums = glm::clamp(sums_ + glm::dvec2(-slack, slack), -deepest, deepest);
    params.least_sum = sums.x;
    params.residue_bits = params.collapse_bits > 0 ? params.collapse_bits + 2 : 0;
    const auto bits_for = [](int value) { return static_cast<int>(std::bit_width(static_cast<unsigned>(value))); };
    const int number_bits = bits_for(params.jobs * glsl::job_size - 1);
    if (bits_for(sums.y - sums.x) + params.residue_bits + number_bits > 32) return;
    params.number_bits = number_bits;
    drawing.variant |= glsl::voxels_numbered;
}

void VoxelJobs::list_batches(std::vector<std::shared_ptr<const VoxelBatch>>& batches) const {
    for (const auto* items : {&on_grid_, &between_}) {
        for (const Item& item : *items) batches.push_back(item.batch);
    }
}

std::vector<gpu::Binding> VoxelJobs::write(gpu::Frame& frame, std::span<const std::uint32_t>& firsts,
                                           Drawing& drawing) const {
    std::vector<glm::uvec4> table;
    const auto cut_into_jobs = [&](const Item& item) {
        const auto size = static_cast<std::uint32_t>(item.batch->entries.size());
        for (const std::uint32_t candidate : candidates_of(*item.placed)) {
            for (std::uint32_t first = 0; first < size; first += glsl::job_size) {
                table.emplace_back(
                    firsts.front() + first,
                    std::min<std::uint32_t>(size - first, glsl::job_size) | item.rank << 8 | item.placed->lines << 16,
                    item.placement, candidate);
                drawing.images->jobs.push_back({item.placed->owner, item.batch, first});
            }
        }
        if (!item.placed->square) drawing.variant |= glsl::voxels_resampled;
        firsts = firsts.subspan(1);
    };
    std::ranges::for_each(on_grid_, cut_into_jobs);
    drawing.params.jobs = static_cast<int>(table.size());
    drawing.on_grid = covered_on_grid_;
    drawing.images->covered = covered_;
    if (!table.empty()) divide_anchor_bits(drawing);
    std::ranges::for_each(between_, cut_into_jobs);
    return {gpu::table(frame.stream(std::as_bytes(std::span(table)))),
            gpu::table(frame.stream(std::as_bytes(std::span(placements_))))};
}

}  // namespace tessera
