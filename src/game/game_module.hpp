#pragma once

#include "tessera/game.hpp"

namespace tessera {

/// Loads a private copy of a game's module, once a child process has survived doing so. The code stays loaded for as
/// long as the result is held. Faults are thrown.
std::shared_ptr<const GameCode> load_game_module(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace tessera
