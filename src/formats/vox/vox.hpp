#pragma once

#include "tessera/load.hpp"

namespace tessera {

/// Reads a MagicaVoxel file.
LoadedScene read_vox(const std::filesystem::path& path);

}  // namespace tessera
