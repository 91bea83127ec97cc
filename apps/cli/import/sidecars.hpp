#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace cli {

/// Finds a regular file that a model names, perhaps by another machine's path, with backslashes or in other letter
/// case.
std::optional<std::filesystem::path> find_sidecar(const std::filesystem::path& model, std::string name);

}  // namespace cli
