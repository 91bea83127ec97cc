#include "voxels/voxel_mesh.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "look/colors.hpp"
#include "tessera/iso.hpp"

namespace tessera {
namespace {

constexpr int side = VoxelModel::chunk_side;

bool is_glass(const Voxel& voxel) { return voxel.color.a < 255; }
bool glows(const Voxel& voxel) { return voxel.glow >= 128; }

class MeshBuilder {
public:
    explicit MeshBuilder(bool bare_solids) : bare_solids_(bare_solids) {}

    [[nodiscard]] bool alike(const Voxel& a, const Voxel& b) const {
        return (is_bare(a) && is_bare(b)) || (a.color == b.color && glows(a) == glows(b));
    }

    /// The face of a box of voxels that looks along `axis`, the positive `way` or the negative.
    void add_face(const Voxel& voxel, glm::vec3 corner, glm::vec3 size, int axis, int way) {
        const glm::mat3 axes(1);
        const glm::vec3 across = axes[(axis + 1) % 3] * size;
        const glm::vec3 along = axes[(axis + 2) % 3] * size;
        if (way > 0) corner += axes[axis] * size;
        const std::array<glm::vec3, 4> points{corner, corner + across, corner + across + along, corner + along};
        Primitive& primitive = primitives_[is_bare(voxel) ? 0 : (is_glass(voxel) ? 1 : 0) + (glows(voxel) ? 2 : 0)];
        std::array<std::uint32_t, 4> indices{};
        std::ranges::transform(points, indices.begin(), [&](glm::vec3 point) {
            if (is_bare(voxel)) return shared_corner(point);
            primitive.vertices.push_back({.position = world_from_voxel(point),
                                          .normal = world_from_voxel(axes[axis] * static_cast<float>(way)),
                                          .color = linear(voxel.color)});
            return static_cast<std::uint32_t>(primitive.vertices.size() - 1);
        });
        for (const int index : {0, 1, 2, 0, 2, 3}) primitive.indices.push_back(indices[way > 0 ? index : 3 - index]);
    }

    ChunkMesh finish() {
        ChunkMesh mesh;
        for (std::size_t kind = 0; kind < primitives_.size(); ++kind) {
            if (primitives_[kind].indices.empty()) continue;
            primitives_[kind].vertices.shrink_to_fit();
            primitives_[kind].indices.shrink_to_fit();
            mesh.meshes.push_back(
                {prepare_mesh(std::move(primitives_[kind]), false), (kind & 1) != 0, (kind & 2) != 0});
        }
        return mesh;
    }

private:
    [[nodiscard]] bool is_bare(const Voxel& voxel) const { return bare_solids_ && !is_glass(voxel); }

    glm::vec4 linear(Pixel color) {
        if (std::exchange(last_pixel_, color) != color)
            last_color_ = {to_linear(color), static_cast<float>(color.a) / 255};
        return last_color_;
    }

    /// A chunk's corners differ modulo one more than its side.
    std::uint32_t shared_corner(glm::vec3 point) {
        const glm::ivec3 place = (glm::ivec3(point) % (side + 1) + side + 1) % (side + 1);
        std::vector<Vertex>& vertices = primitives_[0].vertices;
        std::uint16_t& count = corners_[(place.z * (side + 1) + place.y) * (side + 1) + place.x];
        if (count == 0) {
            vertices.push_back({world_from_voxel(point)});
            count = static_cast<std::uint16_t>(vertices.size());
        }
        return count - 1;
    }

    bool bare_solids_;
    std::array<std::uint16_t, std::size_t{side + 1} * (side + 1) * (side + 1)>
        corners_{};  // One more than each one's index.
    std::array<Primitive, 4> primitives_;
    Pixel last_pixel_;
    glm::vec4 last_color_{0};
};

using Cells = std::array<const Voxel*, std::size_t{side} * side * side>;

/// Takes a rectangle of like faces out of `open`, from the cell `at`, and returns its size.
glm::ivec3 take_rectangle(const MeshBuilder& builder, VoxelModel::Rows& open, const Cells& cells, glm::ivec3 at,
                          int axis) {
    const auto row_of = [](glm::ivec3 cell) { return cell.y + side * cell.z; };
    const Voxel& first = *cells[row_of(at) * side + at.x];
    const auto all_of = [](glm::ivec3 from, glm::ivec3 to, auto test) {
        for (int z = from.z; z < to.z; ++z) {
            for (int y = from.y; y < to.y; ++y) {
                for (int x = from.x; x < to.x; ++x) {
                    if (!test(glm::ivec3(x, y, z))) return false;
                }
            }
        }
        return true;
    };
    const auto is_like = [&](glm::ivec3 cell) {
        const Voxel* voxel = cells[row_of(cell) * side + cell.x];
        return (open[row_of(cell)] >> cell.x & 1) != 0 && builder.alike(*voxel, first);
    };
    glm::ivec3 end = at + 1;
    for (int way = 0; way < 3; ++way) {
        for (glm::ivec3 from = at; way != axis && end[way] < side; ++end[way]) {
            from[way] = end[way];
            if (!all_of(from, glm::max(end, from + 1), is_like)) break;
        }
    }
    all_of(at, end, [&](glm::ivec3 cell) {
        open[row_of(cell)] &= ~(1 << cell.x);
        return true;
    });
    return end - at;
}

void add_settled(MeshBuilder& builder, const VoxelModel& model, const VoxelModel::Key& key,
                 const VoxelModel::Chunk& chunk, bool solids) {
    std::array<VoxelModel::Rows, 6> open{};
    bool any = false;
    for (int face = 0; face < 6; ++face) {
        // Glass hides only other glass.
        const VoxelModel::Rows by_any = model.covered(key, face / 2, face % 2 == 0 ? 1 : -1, false);
        const VoxelModel::Rows by_solid = model.covered(key, face / 2, face % 2 == 0 ? 1 : -1, true);
        for (int row = 0; row < side * side; ++row) {
            open[face][row] = (chunk.rows[row] & ~chunk.solid_rows[row] & ~by_any[row]) |
                              (solids ? chunk.solid_rows[row] & ~by_solid[row] : 0);
            any = any || open[face][row] != 0;
        }
    }
    if (!any) return;

    Cells cells{};
    for (const std::uint32_t index : chunk.members) {
        const glm::ivec3 cell = glm::ivec3(model.voxels()[index].position) & (side - 1);
        cells[(cell.z * side + cell.y) * side + cell.x] = &model.voxels()[index];
    }
    for (int face = 0; face < 6; ++face) {
        for (int row = 0; row < side * side; ++row) {
            while (open[face][row] != 0) {
                const glm::ivec3 at(std::countr_zero(open[face][row]), row % side, row / side);
                const Voxel& voxel = *cells[row * side + at.x];
                builder.add_face(voxel, voxel.position, take_rectangle(builder, open[face], cells, at, face / 2),
                                 face / 2, face % 2 == 0 ? 1 : -1);
            }
        }
    }
}

}  // namespace

const ChunkMesh& chunk_mesh(const VoxelModel& model, const VoxelModel::Key& key, Solids wanted) {
    const VoxelModel::Chunk& chunk = model.chunks().at(key);
    const auto held = model.lock();
    const bool solids = wanted != Solids::left_out;
    std::shared_ptr<const ChunkMesh>& kept = chunk.meshes[static_cast<std::size_t>(wanted)];
    if (kept) return *kept;
    MeshBuilder builder(wanted == Solids::bare && !key.loose);
    if (key.loose) {
        for (const std::uint32_t index : chunk.members) {
            const Voxel& voxel = model.voxels()[index];
            for (int face = 0; face < 6 && (solids || is_glass(voxel)); ++face)
                builder.add_face(voxel, voxel.position, glm::vec3(1), face / 2, face % 2 == 0 ? 1 : -1);
        }
    } else {
        add_settled(builder, model, key, chunk, solids);
    }
    return *(kept = std::make_shared<const ChunkMesh>(builder.finish()));
}

}  // namespace tessera
