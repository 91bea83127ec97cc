// Everything but the optional headers: window.hpp, game.hpp and vulkan.hpp.
#pragma once

#include "tessera/clip.hpp"
#include "tessera/controls.hpp"
#include "tessera/job.hpp"
#include "tessera/limits.hpp"
#include "tessera/load.hpp"
#include "tessera/outputs.hpp"
#include "tessera/renderer.hpp"
#include "tessera/scene_file.hpp"
#include "tessera/sheet.hpp"
#include "tessera/version.hpp"
#include "tessera/watch.hpp"
