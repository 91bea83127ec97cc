#pragma once

#include "formats/gltf/materials.hpp"

namespace tessera::gltf {

/// Points and lines are left out, with a warning.
MeshId add_mesh(Document& document, int index, Materials& materials, LoadedScene& loaded);

}  // namespace tessera::gltf
