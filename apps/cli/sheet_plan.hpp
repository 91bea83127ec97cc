#pragma once

#include "model.hpp"

namespace cli {

/// The sheet that the options ask for. A model for trixel mode is scaled to its voxels. The model must outlive it.
tessera::SheetOptions plan_sheet(Model& model, const Options& options);

}  // namespace cli
