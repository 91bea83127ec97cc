#pragma once

#include "formats/gltf/document.hpp"
#include "tessera/scene.hpp"

namespace tessera::gltf {

Light read_light(const tinygltf::Light& source);

/// Exporters give lights in real units, which are thousands of times white, or in none. This dims all the point and
/// spot lights alike, until the brightest gives about white a little way off.
void expose_lights(Scene& scene);

}  // namespace tessera::gltf
