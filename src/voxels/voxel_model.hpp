#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "look/color.shared.h"
#include "tessera/space.hpp"
#include "tessera/voxels.hpp"

namespace tessera {

struct ChunkMesh;

/// The voxels of one chunk that are worth drawing from one side. It never changes.
struct VoxelBatch {
    struct Entry {
        glm::vec3 position;
        Pixel color;  // With the glow in place of alpha.
    };
    std::vector<Entry> entries;
    std::vector<std::uint32_t> indices;  // Of each entry's voxel in the model.
    mutable std::map<std::uint64_t, std::shared_ptr<const VoxelBatch>> repainted;  // By the digest of the swaps.
};

/// Voxels in the order in which they were added, and gathered into chunks for culling.
///
/// A voxel at whole numbers is settled: its chunk is a cube of space, and it is left out of a batch if it is buried or
/// a later voxel has its cell. Any other is loose and likely to move again, so its chunk is a run of indices, which it
/// never has to leave. Either way a change redoes only the chunks that it touches, when they are next asked for.
///
/// Scenes share models, so any number of threads may call the const members at once, while none edits it.
class VoxelModel {
public:
    static constexpr int chunk_side = 16;
    /// Bit k of an octant is set if the viewer is on the negative side of axis k.
    static constexpr int from_anywhere = 8;

    struct Key {
        bool loose;
        int x, y, z;
        int joint;
        auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr): the 0 that it compares with
    };

    using Rows = std::array<std::uint16_t, std::size_t{chunk_side} * chunk_side>;  // A cell is bit X of row Y + 16 Z.

    struct Chunk {
        Bounds bounds;
        std::vector<std::uint32_t> members;
        Rows rows{};        // Filled cells.
        Rows solid_rows{};  // Those that are not glass.
        // With glass, and without.
        mutable std::array<std::array<std::shared_ptr<const VoxelBatch>, from_anywhere + 1>, 2> batches;
        mutable std::array<std::shared_ptr<const ChunkMesh>, 3> meshes;  // Kept for chunk_mesh.
        std::optional<Bounds> corners;  // Of its members, if a move has found them on its way.
        bool has_glass = false;
        bool stale = false;
        bool regrouped = false;  // Voxels may have joined or left.
    };

    /// Returns the first one's index. Indices are never used again.
    std::uint32_t add(std::vector<Voxel> voxels);
    void move(std::uint32_t first, std::span<const glm::vec3> positions);
    void recolor(std::uint32_t first, std::span<const Pixel> colors);
    void remove(std::uint32_t first, std::uint32_t count);
    [[nodiscard]] const Voxel& at(std::uint32_t index) const;

    /// Removed ones included.
    [[nodiscard]] std::span<const Voxel> voxels() const { return voxels_; }

    struct Summary {
        std::map<int, Bounds> bounds;  // By joint.
        std::size_t count = 0;
        std::size_t loose = 0;
        bool has_glass = false;
        std::uint64_t revision = 0;
    };
    const Summary& summary() const;
    /// Settled chunks come first, then loose ones in the order of their voxels.
    const std::map<Key, Chunk>& chunks() const;
    const std::shared_ptr<const VoxelBatch>& batch(const Key& key, const Chunk& chunk, int octant, bool solids_only,
                                                   const glsl::Swaps* swaps) const;
    /// To be held while filling one of a chunk's mutable members.
    [[nodiscard]] std::unique_lock<std::mutex> lock() const { return std::unique_lock(mutex_); }
    /// The cells of a settled chunk whose neighbour, one `step` along `axis`, is filled.
    [[nodiscard]] Rows covered(const Key& key, int axis, int step, bool by_solids) const;
    /// It has changed since it was first drawn, and so is likely to again.
    [[nodiscard]] bool edited() const { return summary().revision > 1; }

private:
    void check_range(std::uint32_t first, std::size_t count) const;
    /// Moves the leading voxels that are loose and stay so in one chunk, the common case. Returns how many they are.
    std::uint32_t move_within_chunk(std::uint32_t first, std::span<const glm::vec3> positions);
    void change(std::uint32_t index, const Voxel& voxel);
    Chunk& touch(const Key& key);
    void regroup(const Key& key, Chunk& chunk) const;
    void refresh(const Key& key, Chunk& chunk) const;
    [[nodiscard]] VoxelBatch make_batch(const Key& key, const Chunk& chunk, int octant, bool solids_only) const;
    [[nodiscard]] Rows exposed_rows(const Key& key, int octant, bool solids_only) const;

    std::vector<Voxel> voxels_;
    std::vector<std::uint8_t> removed_;

    // These follow from the voxels, and are brought up to date under the mutex.
    mutable std::mutex mutex_;
    mutable std::map<Key, Chunk> chunks_;
    mutable std::vector<Key> stale_;
    mutable std::pair<Key, Chunk*> last_touched_{};  // Edits come in runs.
    mutable Summary summary_;
};

}  // namespace tessera
