#pragma once

#include "stages/stage.hpp"

namespace tessera {

/// Those that end every mode's list, and take its picture to the output.
std::vector<StageDefinition> final_stages();

}  // namespace tessera
