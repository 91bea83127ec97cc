#pragma once

#include "gpu/device.hpp"
#include "gpu/glsl.hpp"
#include "voxels/shapes.hpp"

namespace tessera {

/// Finishes one of our shaders with a custom shape's GLSL. A fault names a line of the latter.
std::shared_ptr<const gpu::CompiledShader> compile_with_shape(std::string_view shader, std::string_view glsl);

/// A FieldSampler. It waits for the device.
std::vector<float> sample_field(gpu::Device& device, const std::string& glsl, const FieldGrid& grid);

}  // namespace tessera
