#pragma once

#include <filesystem>

namespace tessera::platform {

/// Gives a finished file its real name in one step, whether or not a file has that name.
void replace_file(const std::filesystem::path& finished, const std::filesystem::path& path);

}  // namespace tessera::platform
