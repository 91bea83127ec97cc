#pragma once

#include <memory>

#include "stages/pipeline.hpp"

namespace tessera {

/// Meshes under a parallel camera, on pixels that are fixed in the world.
std::unique_ptr<Pipeline> make_ortho_pipeline();

}  // namespace tessera
