// Faults here give the cause alone; the caller names the file.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace tessera {

using Bytes = std::vector<unsigned char>;

/// Refuses folders, devices and pipes.
Bytes read_file(const std::filesystem::path& path);

/// Creates the file's folder if need be. The file appears whole or not at all.
void write_file(const std::filesystem::path& path, std::span<const unsigned char> bytes);

}  // namespace tessera
