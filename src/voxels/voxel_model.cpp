#include "voxels/voxel_model.hpp"

#include <algorithm>

#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/fingerprint.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

constexpr int side = VoxelModel::chunk_side;
constexpr std::uint32_t loose_run = 1024;
constexpr float farthest = limits::voxel_distance;

bool in_range(glm::vec3 position) {
    return std::abs(position.x) <= farthest && std::abs(position.y) <= farthest && std::abs(position.z) <= farthest;
}

[[noreturn]] void fail_for(glm::vec3 position) {
    fail("a voxel cannot be at ({}, {}, {}): each coordinate must be within {} of its node", position.x, position.y,
         position.z, farthest);
}

bool is_loose(const glm::vec3& position) {
    const auto is_whole = [](float value) { return static_cast<float>(static_cast<int>(value)) == value; };
    return !(is_whole(position.x) && is_whole(position.y) && is_whole(position.z));
}

inline VoxelModel::Key key_of(const Voxel& voxel, std::uint32_t index) {
    if (is_loose(voxel.position)) return {true, static_cast<int>(index / loose_run), 0, 0, voxel.joint};
    const glm::ivec3 cell(voxel.position);
    static_assert(side == 1 << 4);
    return {false, cell.x >> 4, cell.y >> 4, cell.z >> 4, voxel.joint};
}

struct RowBit {
    explicit RowBit(const Voxel& voxel) {
        const glm::ivec3 cell = glm::ivec3(voxel.position) & (side - 1);
        row = cell.y + side * cell.z;
        bit = static_cast<std::uint16_t>(1 << cell.x);
    }
    int row;
    std::uint16_t bit;
};

VoxelModel::Key beside(VoxelModel::Key key, int axis, int step) {
    (axis == 0 ? key.x : (axis == 1 ? key.y : key.z)) += step;
    return key;
}

}  // namespace

std::uint32_t VoxelModel::add(std::vector<Voxel> voxels) {
    check_limit(voxels_.size() + voxels.size(), limits::model_voxels, "voxels");
    for (const Voxel& voxel : voxels) {
        if (!in_range(voxel.position)) fail_for(voxel.position);
    }
    const auto first = static_cast<std::uint32_t>(voxels_.size());
    if (first == 0) {
        voxels_ = std::move(voxels);
    } else {
        voxels_.insert(voxels_.end(), voxels.begin(), voxels.end());
    }
    removed_.resize(voxels_.size());
    for (std::uint32_t index = first; index < voxels_.size(); ++index) {
        Chunk& chunk = touch(key_of(voxels_[index], index));
        chunk.members.push_back(index);
        chunk.regrouped = true;
    }
    return first;
}

void VoxelModel::move(std::uint32_t first, std::span<const glm::vec3> positions) {
    check_range(first, positions.size());
    if (positions.empty()) return;
    // With no early exit, this is vectorised.
    int beyond = 0;
    for (const float value : std::span(&positions[0].x, 3 * positions.size()))
        beyond |= std::abs(value) <= farthest ? 0 : 1;
    if (beyond != 0) fail_for(*std::ranges::find_if_not(positions, in_range));

    while (!positions.empty()) {
        std::uint32_t moved = move_within_chunk(first, positions);
        if (moved == 0) {
            Voxel voxel = voxels_[first];
            voxel.position = positions[moved++];
            change(first, voxel);
        }
        first += moved;
        positions = positions.subspan(moved);
    }
}

std::uint32_t VoxelModel::move_within_chunk(std::uint32_t first, std::span<const glm::vec3> positions) {
    const auto run =
        std::span(voxels_).subspan(first, std::min<std::size_t>(positions.size(), loose_run - first % loose_run));
    Bounds corners;
    std::uint32_t moved = 0;
    for (Voxel& voxel : run) {
        const glm::vec3 position = positions[moved];
        if (voxel.joint != run[0].joint || !is_loose(voxel.position) || !is_loose(position)) break;
        voxel.position = position;
        corners.include(position);
        ++moved;
    }
    if (moved == 0) return 0;
    Chunk& chunk = touch(key_of(run[0], first));
    if (moved == loose_run && chunk.members.size() == loose_run) chunk.corners = corners;
    return moved;
}

void VoxelModel::recolor(std::uint32_t first, std::span<const Pixel> colors) {
    check_range(first, colors.size());
    for (std::uint32_t index = first; const Pixel color : colors) {
        Voxel voxel = voxels_[index];
        voxel.color = color;
        change(index++, voxel);
    }
}

void VoxelModel::remove(std::uint32_t first, std::uint32_t count) {
    check_range(first, count);
    recolor(first, std::vector<Pixel>(count));
    std::fill_n(removed_.begin() + first, count, 1);
}

const Voxel& VoxelModel::at(std::uint32_t index) const {
    check_range(index, 1);
    return voxels_[index];
}

void VoxelModel::check_range(std::uint32_t first, std::size_t count) const {
    const auto end = removed_.begin() + static_cast<std::ptrdiff_t>(std::min(first + count, removed_.size()));
    const auto missing = std::find(removed_.begin() + std::min<std::ptrdiff_t>(first, std::ssize(removed_)), end, 1);
    if (missing != end || first + count > removed_.size())
        fail("the model has no voxel {}", std::max<std::ptrdiff_t>(first, missing - removed_.begin()));
}

// A chunk's list may keep voxels that have left it; refreshing sorts that out.
void VoxelModel::change(std::uint32_t index, const Voxel& voxel) {
    const Voxel old = std::exchange(voxels_[index], voxel);
    if (old.position == voxel.position && old.color == voxel.color) return;
    const Key from = key_of(old, index);
    const Key to = key_of(voxel, index);
    touch(from).regrouped = true;
    touch(to).regrouped = true;
    if (to != from || old.color.a == 0) touch(to).members.push_back(index);
}

inline VoxelModel::Chunk& VoxelModel::touch(const Key& key) {
    if (!last_touched_.second || last_touched_.first != key) {
        last_touched_ = {key, &chunks_[key]};
        if (!std::exchange(last_touched_.second->stale, true)) stale_.push_back(key);
    }
    last_touched_.second->corners.reset();
    return *last_touched_.second;
}

void VoxelModel::refresh(const Key& key, Chunk& chunk) const {
    if (chunk.regrouped) regroup(key, chunk);
    if (chunk.regrouped || !chunk.corners) {
        Bounds corners;
        for (const std::uint32_t index : chunk.members) corners.include(voxels_[index].position);
        chunk.corners = corners;
    }
    chunk.bounds = {chunk.corners->min, chunk.corners->max + 1.0f};
    chunk.batches = {};
    chunk.meshes = {};
    chunk.stale = chunk.regrouped = false;
}

void VoxelModel::regroup(const Key& key, Chunk& chunk) const {
    std::vector<std::uint32_t>& members = chunk.members;
    if (!std::ranges::is_sorted(members)) std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    const Rows old_rows = std::exchange(chunk.rows, {});
    const Rows old_solids = std::exchange(chunk.solid_rows, {});
    chunk.has_glass = false;
    std::erase_if(members, [&](std::uint32_t index) {
        const Voxel& voxel = voxels_[index];
        if (voxel.color.a == 0 || key_of(voxel, index) != key) return true;
        chunk.has_glass |= voxel.color.a < 255;
        if (key.loose) return false;
        const RowBit cell(voxel);
        chunk.rows[cell.row] |= cell.bit;
        chunk.solid_rows[cell.row] = (chunk.solid_rows[cell.row] & ~cell.bit) | (voxel.color.a == 255 ? cell.bit : 0);
        return false;
    });

    for (int face = 0; face < 6 && (chunk.rows != old_rows || chunk.solid_rows != old_solids); ++face) {
        const auto neighbour = chunks_.find(beside(key, face / 2, face % 2 == 0 ? 1 : -1));
        if (neighbour == chunks_.end()) continue;
        neighbour->second.batches = {};
        neighbour->second.meshes = {};
    }
}

const std::map<VoxelModel::Key, VoxelModel::Chunk>& VoxelModel::chunks() const {
    const auto held = lock();
    if (stale_.empty()) return chunks_;
    last_touched_ = {};
    for (const Key& key : std::exchange(stale_, {})) {
        Chunk& chunk = chunks_.at(key);
        refresh(key, chunk);
        if (chunk.members.empty()) chunks_.erase(key);
    }
    summary_ = {.revision = summary_.revision + 1};
    for (const auto& [key, chunk] : chunks_) {
        summary_.bounds[key.joint].include(chunk.bounds);
        summary_.count += chunk.members.size();
        summary_.loose += key.loose ? chunk.members.size() : 0;
        summary_.has_glass |= chunk.has_glass;
    }
    return chunks_;
}

const VoxelModel::Summary& VoxelModel::summary() const {
    chunks();
    return summary_;
}

VoxelModel::Rows VoxelModel::covered(const Key& key, int axis, int step, bool by_solids) const {
    const auto rows_of = [&](const Key& wanted) {
        const auto found = chunks_.find(wanted);
        if (found == chunks_.end()) return Rows{};
        return by_solids ? found->second.solid_rows : found->second.rows;
    };
    const Rows rows = rows_of(key);
    const Rows beyond = rows_of(beside(key, axis, step));
    const int stride = axis == 1 ? 1 : side;
    Rows next{};
    for (int row = 0; row < side * side; ++row) {
        if (axis == 0) {
            next[row] =
                step > 0 ? rows[row] >> 1 | beyond[row] << (side - 1) : rows[row] << 1 | beyond[row] >> (side - 1);
        } else {
            const bool at_border = row / stride % side == (step > 0 ? side - 1 : 0);
            next[row] = at_border ? beyond[row - step * stride * (side - 1)] : rows[row + step * stride];
        }
    }
    return next;
}

/// The filled cells with at least one of their three faces towards the viewer uncovered.
VoxelModel::Rows VoxelModel::exposed_rows(const Key& key, int octant, bool solids_only) const {
    Rows exposed = solids_only ? chunks_.at(key).solid_rows : chunks_.at(key).rows;
    if (octant == from_anywhere) return exposed;
    const auto towards = [&](int axis) { return covered(key, axis, (octant >> axis & 1) != 0 ? -1 : 1, solids_only); };
    const std::array<Rows, 3> next{towards(0), towards(1), towards(2)};
    for (int row = 0; row < side * side; ++row) exposed[row] &= ~(next[0][row] & next[1][row] & next[2][row]);
    return exposed;
}

const std::shared_ptr<const VoxelBatch>& VoxelModel::batch(const Key& key, const Chunk& chunk, int octant,
                                                           bool solids_only, const glsl::Swaps* swaps) const {
    const auto held = lock();
    auto& plain = chunk.batches[solids_only ? 1 : 0][key.loose ? from_anywhere : octant];
    if (!plain) plain = std::make_shared<const VoxelBatch>(make_batch(key, chunk, octant, solids_only));
    if (!swaps) return plain;

    auto& repainted = plain->repainted[Fingerprint::of(*swaps).value()];
    if (repainted) return repainted;
    VoxelBatch copy{plain->entries, plain->indices};
    for (VoxelBatch::Entry& entry : copy.entries) entry.color = swapped(*swaps, entry.color);
    return repainted = std::make_shared<const VoxelBatch>(std::move(copy));
}

VoxelBatch VoxelModel::make_batch(const Key& key, const Chunk& chunk, int octant, bool solids_only) const {
    VoxelBatch batch;
    if (key.loose) {
        batch.indices = chunk.members;
        if (solids_only && chunk.has_glass)
            std::erase_if(batch.indices, [&](std::uint32_t index) { return voxels_[index].color.a < 255; });
    } else {
        auto wanted = exposed_rows(key, octant, solids_only);
        std::copy_if(chunk.members.rbegin(), chunk.members.rend(), std::back_inserter(batch.indices),
                     [&](std::uint32_t index) {
                         const RowBit cell(voxels_[index]);
                         return (std::exchange(wanted[cell.row], wanted[cell.row] & ~cell.bit) & cell.bit) != 0;
                     });
        std::ranges::reverse(batch.indices);
    }
    batch.entries.resize(batch.indices.size());
    for (VoxelBatch::Entry* entry = batch.entries.data(); const std::uint32_t index : batch.indices) {
        const Voxel& voxel = voxels_[index];
        entry->position = voxel.position;
        entry->color = voxel.color;
        entry++->color.a = voxel.glow;
    }
    return batch;
}

}  // namespace tessera
