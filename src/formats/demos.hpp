#pragma once

#include <string_view>

#include "tessera/load.hpp"

namespace tessera {

LoadedScene build_demo(std::string_view name);

}  // namespace tessera
