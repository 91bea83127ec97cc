#pragma once

#include <optional>
#include <string_view>

#include "tessera/load.hpp"

namespace tessera {

/// The scene that `demo:NAME` stands for, if there is one. The demos' own target defines it.
std::optional<LoadedScene> demo_scene(std::string_view name);

}  // namespace tessera
