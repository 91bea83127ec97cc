#pragma once

#include "model.hpp"

namespace cli {

/// The sheet that the options ask for. A model for trixel mode is scaled to its voxels.
tessera::SheetOptions plan_sheet(Model& model, const Options& options);

void write_sheet(const tessera::Sheet& sheet, const Model& model, const Options& options,
                 const std::filesystem::path& png);

}  // namespace cli
