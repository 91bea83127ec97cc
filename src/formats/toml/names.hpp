#pragma once

#include <string>

#include "formats/files.hpp"

namespace tessera::scene_file {

/// The files that a scene or look file names, even if it has a key or a value that is wrong.
std::vector<std::string> names_in(const Bytes& file);

}  // namespace tessera::scene_file
