#include "platform/replace.hpp"
#include "platform/windows.hpp"

namespace tessera::platform {

void replace_file(const std::filesystem::path& finished, const std::filesystem::path& path) {
    // Virus scanners and indexers hold a new file for a moment.
    constexpr int tries = 20;
    for (int attempt = 1; !MoveFileExW(finished.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING); ++attempt) {
        const bool held = GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
        if (!held || attempt == tries) fail_with_last_error("cannot replace it");
        Sleep(25);
    }
}

}  // namespace tessera::platform
