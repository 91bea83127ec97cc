#pragma once

#include "tessera/load.hpp"

namespace tessera {

/// Reads the default scene of a .gltf or .glb file.
LoadedScene read_gltf(const std::filesystem::path& path);

}  // namespace tessera
