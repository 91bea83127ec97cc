#include "tessera/watch.hpp"

#include <utility>

namespace tessera {

FileWatch::FileWatch(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), seen_(look()), reported_(seen_) {}

FileWatch::Stamps FileWatch::look() const {
    Stamps stamps;
    std::error_code missing;  // Such a file has a stamp of its own.
    for (const auto& file : files_) stamps.emplace_back(last_write_time(file, missing), file_size(file, missing));
    return stamps;
}

bool FileWatch::changed() {
    const Stamps before = std::exchange(seen_, look());
    return before == seen_ && std::exchange(reported_, seen_) != seen_;
}

}  // namespace tessera
