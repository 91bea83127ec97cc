// Everything but the two optional headers, window.hpp and vulkan.hpp.
#pragma once

#include "tessera/controls.hpp"
#include "tessera/load.hpp"
#include "tessera/renderer.hpp"
#include "tessera/scene_file.hpp"
