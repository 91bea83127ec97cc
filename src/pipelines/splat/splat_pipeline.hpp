#pragma once

#include <memory>

#include "stages/pipeline.hpp"

namespace tessera {

/// Perspective pixel art whose texels belong to probes fixed in the world, not to the screen.
std::unique_ptr<Pipeline> make_splat_pipeline();

}  // namespace tessera
