#pragma once

#include "tessera/load.hpp"

namespace tessera {

/// Reads the default scene of a .gltf or .glb file.
/// The files that it names are in `folder`.
LoadedScene read_gltf(std::span<const unsigned char> file, const std::filesystem::path& folder);

/// Every file that it names, decoded, as far as its JSON is sound.
std::vector<std::string> uris_in_gltf(std::span<const unsigned char> file);

}  // namespace tessera
