#pragma once

#include <memory>

#include "stages/pipeline.hpp"

namespace tessera {

/// Plain shading at the output's resolution, for debugging and comparison.
std::unique_ptr<Pipeline> make_forward_pipeline();

}  // namespace tessera
