#pragma once

#include "pipelines/trixel/stages.hpp"
#include "tessera/view.hpp"

namespace tessera::trixel {

/// Reads back what a finished frame drew at a pixel of the output.
std::optional<Pick> pick_trixel(gpu::Device& device, const ShownCanvas& shown, glm::ivec2 pixel);

}  // namespace tessera::trixel
