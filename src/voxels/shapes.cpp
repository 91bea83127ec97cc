#include "voxels/shapes.hpp"

#include <algorithm>

#include "voxels/fields.shared.h"

namespace tessera {

glm::vec3 half_extent(const Shape& shape) {
    glm::vec3 size = shape.size;
    if (shape.kind == Shape::Kind::sphere) size = glm::vec3(size.x);
    if (shape.kind == Shape::Kind::cylinder) size.y = size.x;
    if (shape.kind == Shape::Kind::wing) size.z += 2 * std::abs(shape.bend);
    return size / 2.0f;
}

std::shared_ptr<const SampledShape> sample_shape(const Shape& shape, const FieldSampler& sampler) {
    constexpr float most_cells = 64;  // Along a side.
    constexpr float finest_cell = 0.5f;
    const auto sampled = std::make_shared<SampledShape>();
    const bool custom = shape.kind == Shape::Kind::custom;
    if (custom && !sampler) return sampled;

    const glm::vec3 half = half_extent(shape);
    const float cell = sampled->cell =
        std::max(finest_cell, std::exp2(std::ceil(std::log2(2 * std::max({half.x, half.y, half.z}) / most_cells))));
    const bool wing = shape.kind == Shape::Kind::wing;
    const glm::vec3 field_half = wing ? shape.size / 2.0f : half;
    const glm::vec3 mirror(shape.mirror_x ? -1 : 1, shape.mirror_y ? -1 : 1, 1);
    const glm::ivec3 reach = glm::ceil(half / cell);
    const std::vector<float> own = custom ? sampler(shape.glsl, {2 * reach, cell * mirror}) : std::vector<float>();

    std::vector<Voxel> voxels;
    for (int index = 0; index < 8 * reach.x * reach.y * reach.z; ++index) {
        const glm::vec3 corner =
            glm::ivec3(index, index / (2 * reach.x), index / (4 * reach.x * reach.y)) % (2 * reach) - reach;
        const glm::vec3 point = (corner + 0.5f) * cell * mirror;
        const float built_in = glsl::shape_field(static_cast<std::uint32_t>(shape.kind), point, field_half,
                                                 wing ? shape.bend : shape.taper);
        float field = custom ? own[index] : built_in;
        if (shape.hollow) field = glsl::hollowed(field, std::max(1.0f, cell));
        // A custom shape's built-in field is its box.
        if (!(field <= 0) || built_in > 0 || point.z > half.z * (1 - 2 * shape.cutaway)) continue;
        const float shade = shape.checkerboard ? glsl::checker_shade(point, field_half) : 1;
        const glm::vec<3, std::uint8_t> color(glm::vec3(shape.color.r, shape.color.g, shape.color.b) * shade);
        voxels.push_back({corner, {color.r, color.g, color.b, 255}});
    }
    sampled->model.add(std::move(voxels));
    return sampled;
}

}  // namespace tessera
