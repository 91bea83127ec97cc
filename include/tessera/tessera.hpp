// Everything but the two optional headers, window.hpp and vulkan.hpp.
#pragma once

#include "tessera/clip.hpp"
#include "tessera/controls.hpp"
#include "tessera/limits.hpp"
#include "tessera/load.hpp"
#include "tessera/renderer.hpp"
#include "tessera/scene_file.hpp"
#include "tessera/sheet.hpp"
