// Scenes that need no file. They use the public API alone.
#pragma once

#include "tessera/load.hpp"

namespace tessera::demos {

/// The test scene of the `pixel` renderer.
LoadedScene boxes();
/// 262,144 voxels that all move every frame.
LoadedScene swarm();
/// A walk by a lake, from afternoon into the night.
LoadedScene valley();
/// An island of voxels, with its people.
LoadedScene village();
/// Every kind of shape and flag, a jointed creature, text and a child canvas.
LoadedScene trixels();

}  // namespace tessera::demos
