#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace tessera {

/// Notices when files are saved, replaced or removed. A watch belongs to one thread at a time.
class FileWatch {
public:
    explicit FileWatch(std::vector<std::filesystem::path> files = {});

    /// True once for each change, when two calls in a row find the files the same, so that a save has time to finish.
    /// Call it a few times a second.
    bool changed();

private:
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
    [[nodiscard]] Stamps look() const;

    std::vector<std::filesystem::path> files_;
    Stamps seen_;
    Stamps reported_;
};

}  // namespace tessera
