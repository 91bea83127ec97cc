#pragma once

#include "stages/stage.hpp"
#include "tessera/view.hpp"

namespace tessera {

/// Compiles a user's stage. Its inputs and its output are images with no dot in their names.
StageDefinition define_shader_stage(const Stage& stage);

}  // namespace tessera
