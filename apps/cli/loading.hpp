// Inputs, read with the care for crashes that suits the command.
#pragma once

#include <tessera/tessera.hpp>

#include "options.hpp"

namespace cli {

/// A file that crashes a decoder ends a command that has nothing else to do. Any other carries on.
tessera::LoadedScene load(const std::string& input, const Options& options);

tessera::Model load_model(const std::string& input, const Options& options);
tessera::RenderJob load_job(const std::string& input, const Options& options);

}  // namespace cli
