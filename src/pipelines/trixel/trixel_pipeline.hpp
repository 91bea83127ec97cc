#pragma once

#include <memory>

#include "stages/pipeline.hpp"

namespace tessera {

/// Isometric voxels and shapes, drawn on canvases of triangles.
std::unique_ptr<Pipeline> make_trixel_pipeline();

}  // namespace tessera
