// Faults here give the cause alone; the caller names the file.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace tessera {

using Bytes = std::vector<unsigned char>;

/// Refuses folders, devices and pipes.
Bytes read_file(const std::filesystem::path& path);

inline std::span<const unsigned char> bytes_of(std::string_view text) {
    return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

inline std::string_view text_of(std::span<const unsigned char> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A file in the making, under a hidden name with the same suffix beside its real one. Unless it is committed, nothing
/// is left of it.
class PartialFile {
public:
    /// Creates the folder if need be.
    explicit PartialFile(std::filesystem::path path);
    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;
    ~PartialFile();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const std::filesystem::path& partial_path() const { return partial_; }
    void write(std::span<const unsigned char> bytes) const;
    void commit() const;

private:
    std::filesystem::path path_;
    std::filesystem::path partial_;
};

/// The file appears whole or not at all.
void write_file(const std::filesystem::path& path, std::span<const unsigned char> bytes);

/// With a replacement character for each run of bytes that is not UTF-8.
std::string valid_utf8(const std::string& text);

/// As zlib streams. `effort` is from 1 to 9.
Bytes deflated(std::span<const std::byte> bytes, int effort);
void inflate_into(std::span<const unsigned char> stream, std::span<std::byte> bytes);

}  // namespace tessera
