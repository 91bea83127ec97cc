#include "platform/replace.hpp"

namespace tessera::platform {

namespace fs = std::filesystem;

void replace_file(const fs::path& finished, const fs::path& path) {
    std::error_code error;
    if (const fs::file_status old = fs::status(path, error); !error)
        fs::permissions(finished, old.permissions(), error);
    fs::rename(finished, path, error);
    if (error) throw std::system_error(error);
}

}  // namespace tessera::platform
