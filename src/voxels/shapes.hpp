// Shapes as voxels: for the pipelines that draw meshes, and for shadows in trixel mode.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "voxels/voxel_model.hpp"

namespace tessera {

/// The box about its centre that holds the shape.
glm::vec3 half_extent(const Shape& shape);

/// The centres of `count` cells, X first and then Y, in a shape's own space.
struct FieldGrid {
    glm::ivec3 count;
    glm::vec3 step;  // From one to the next. The grid is centred on the origin.
};

/// Works out a custom shape's GLSL on a grid, which only a device can do.
using FieldSampler = std::function<std::vector<float>(const std::string& glsl, const FieldGrid& grid)>;

struct SampledShape {
    VoxelModel model;
    float cell = 1;  // The side of its voxels, in the shape's.
};

/// With no sampler, a custom shape is empty.
std::shared_ptr<const SampledShape> sample_shape(const Shape& shape, const FieldSampler& sampler);

}  // namespace tessera
