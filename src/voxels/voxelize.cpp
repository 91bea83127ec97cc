#include "voxels/voxelize.hpp"

#include <map>
#include <optional>
#include <unordered_map>

#include "geometry/math.hpp"
#include "look/colors.hpp"
#include "support/failure.hpp"
#include "tessera/iso.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

constexpr float most_voxels = limits::mesh_voxels;
constexpr float farthest = limits::mesh_voxel_distance;

glm::vec4 read_texture(const Image* image, const TextureUse& use, glm::vec2 uv) {
    if (!image) return glm::vec4(1);
    uv = use.uv_transform * glm::vec3(uv, 1);
    const auto wrapped = [](float place, Wrap wrap, int size) {
        if (wrap == Wrap::repeat) place = glm::fract(place);
        if (wrap == Wrap::mirror) place = 1 - std::abs(1 - glm::mod(place, 2.0f));
        return place > 0 ? std::min(static_cast<int>(std::min(place, 1.0f) * static_cast<float>(size)), size - 1) : 0;
    };
    const Pixel pixel = image->at(wrapped(uv.x, use.wrap_u, image->size.x), wrapped(uv.y, use.wrap_v, image->size.y));
    return {to_linear(pixel), static_cast<float>(pixel.a) / 255};
}

struct Triangle {
    const PosedMesh* posed;
    std::array<const Vertex*, 3> vertices;
    glm::mat3 corners;  // In voxel space.
    glm::vec3 normal;

    template <class Value>
    [[nodiscard]] Value at(glm::vec3 weights, Value Vertex::*member) const {
        return vertices[0]->*member * weights.x + vertices[1]->*member * weights.y + vertices[2]->*member * weights.z;
    }
};

class Grid {
public:
    explicit Grid(bool with_glass) : with_glass_(with_glass) {}

    void add(const Triangle& triangle) {
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(triangle.normal[axis]) > 0.05f) add_crossings(triangle, axis);
        }
        // A rod or a leaf may slip between all the lines through voxels' centres.
        const glm::mat3& corners = triangle.corners;
        const glm::vec3 medians(glm::distance(corners[0], (corners[1] + corners[2]) / 2.0f),
                                glm::distance(corners[1], (corners[2] + corners[0]) / 2.0f),
                                glm::distance(corners[2], (corners[0] + corners[1]) / 2.0f));
        const int tip = medians.x >= std::max(medians.y, medians.z) ? 0 : (medians.y >= medians.z ? 1 : 2);
        const int steps = static_cast<int>(medians[tip]) + 1;
        for (int step = 0; step < steps; ++step) {
            glm::vec3 weights((static_cast<float>(step) + 0.5f) / static_cast<float>(2 * steps));
            weights[tip] = 1 - 2 * weights.x;
            sample(triangle, weights, 0);
        }
    }

    std::vector<Voxel> finish() { return std::move(voxels_); }

private:
    /// Where the lines along `axis` through voxels' centres cross it.
    void add_crossings(const Triangle& triangle, int axis) {
        const auto flat = [&](int corner) {
            return glm::dvec2(triangle.corners[corner][(axis + 1) % 3], triangle.corners[corner][(axis + 2) % 3]);
        };
        const glm::dmat2 weights_from_place = glm::inverse(glm::dmat2(flat(1) - flat(0), flat(2) - flat(0)));
        const glm::ivec2 first = glm::ceil(glm::min(flat(0), glm::min(flat(1), flat(2))) - 0.5);
        const glm::ivec2 last = glm::floor(glm::max(flat(0), glm::max(flat(1), flat(2))) - 0.5);
        // Isometric views see tops the most.
        const float rank = std::abs(triangle.normal[axis]) + 0.5f * triangle.normal.z + 0.6f;
        for (int v = first.y; v <= last.y; ++v) {
            for (int u = first.x; u <= last.x; ++u) {
                const glm::dvec2 along = weights_from_place * (glm::dvec2(u, v) + 0.5 - flat(0));
                const glm::vec3 weights(1 - along.x - along.y, along);
                if (std::min({weights.x, weights.y, weights.z}) >= -1e-6f) sample(triangle, weights, rank);
            }
        }
    }

    void sample(const Triangle& triangle, glm::vec3 weights, float rank) {
        // A face that lies between two cells belongs to the one behind it.
        const glm::vec3 cell = glm::floor(triangle.corners * weights - triangle.normal / 16.0f);
        const glm::u64vec3 place(cell + 2 * farthest);
        const std::uint64_t key = place.x | place.y << 21 | place.z << 42;
        const auto held = cells_.find(key);
        if (held != cells_.end() && held->second.rank >= rank) return;
        const std::optional<Voxel> voxel = voxel_at(triangle, weights, cell);
        if (!voxel) return;
        if (held == cells_.end()) {
            cells_.emplace(key, Held{voxels_.size(), rank});
            voxels_.push_back(*voxel);
        } else {
            voxels_[held->second.index] = *voxel;
            held->second.rank = rank;
        }
    }

    [[nodiscard]] std::optional<Voxel> voxel_at(const Triangle& triangle, glm::vec3 weights, glm::vec3 cell) const {
        const PosedMesh& posed = *triangle.posed;
        const Material& material = *posed.material;
        glm::vec4 color =
            material.color * triangle.at(weights, &Vertex::color) *
            read_texture(posed.material->color_image.get(), material.color_texture, triangle.at(weights, &Vertex::uv));
        const float cutoff =
            posed.has_glass() ? (with_glass_ ? 0.002f : solid_alpha) : (material.blend ? 0.5f : material.alpha_cutoff);
        if (color.a < cutoff) return std::nullopt;
        if (!material.ramp.empty()) color = {to_linear(material.ramp[material.ramp.size() / 2]), color.a};
        if (posed.swaps) color = {glsl::swap_colors(*posed.swaps, color), color.a};
        const glm::vec3 emission =
            material.emission * glm::vec3(read_texture(posed.material->emission_image.get(), material.emission_texture,
                                                       triangle.at(weights, &Vertex::emission_uv)));
        const auto alpha =
            static_cast<std::uint8_t>(posed.has_glass() && color.a < solid_alpha ? std::lround(255 * color.a) : 255);
        const bool glows = material.unlit || glsl::luminance(emission) > glsl::luminance(color) / 2;
        return Voxel{cell, to_pixel(glm::vec3(color) + emission, alpha), static_cast<std::uint8_t>(glows ? 255 : 0)};
    }

    struct Held {
        std::size_t index;
        float rank;
    };

    bool with_glass_;
    std::unordered_map<std::uint64_t, Held> cells_;
    std::vector<Voxel> voxels_;
};

}  // namespace

std::vector<Voxel> voxelize(std::span<const PosedMesh* const> meshes, const glm::mat4& world, bool with_glass) {
    std::vector<Triangle> triangles;
    float area = 0;
    for (const PosedMesh* posed : meshes) {
        const glm::mat4 matrix = world * posed->world_from_mesh;
        const Bounds bounds = transformed(posed->geometry->bounds, matrix);
        if (!(glm::length(bounds.center()) + bounds.radius() < farthest))
            fail(Code::limit, "a mesh would reach more than {} voxels from its origin", farthest);
        const std::vector<std::uint32_t>& indices = posed->mesh->indices;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            Triangle triangle{posed};
            for (int corner = 0; corner < 3; ++corner) {
                triangle.vertices[corner] = &posed->geometry->vertices[indices[first + corner]];
                triangle.corners[corner] =
                    voxel_from_world(glm::vec3(matrix * glm::vec4(triangle.vertices[corner]->position, 1)));
            }
            const glm::vec3 across =
                glm::cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]);
            triangle.normal = glm::normalize(posed->mirrored ? -across : across);
            area += glm::length(across) / 2;
            if (is_finite(triangle.normal)) triangles.push_back(triangle);
        }
    }
    if (area > most_voxels)
        fail(Code::limit, "a mesh would take about {:.0f} voxels, and the most is {:.0f}; scale it down", area,
             most_voxels);
    Grid grid(with_glass);
    for (const Triangle& triangle : triangles) grid.add(triangle);
    return grid.finish();
}

}  // namespace tessera
