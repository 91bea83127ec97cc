#pragma once

#include "loading.hpp"

namespace cli {

/// The sheet that the options ask for. A model for trixel mode is scaled to its voxels. The model must outlive it.
tessera::SheetOptions plan_sheet(tessera::Model& model, const Options& options);

}  // namespace cli
