#include "formats/files.hpp"

#include <cerrno>
#include <fstream>
#include <random>

#include "support/failure.hpp"

namespace tessera {

namespace fs = std::filesystem;

Bytes read_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) fail("{}", error.message());
    if (!fs::is_regular_file(status)) fail("it is not a regular file");
    Bytes bytes(fs::file_size(path));
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        fail("{}", std::generic_category().message(errno));
    return bytes;
}

void write_file(const fs::path& path, std::span<const unsigned char> bytes) {
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error)) fail("it is not a regular file");
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    if (error) fail("{}", error.message());

    const fs::path partial = path.parent_path() / fmt::format(".tessera-{:08x}.part", std::random_device()());
    std::ofstream file(partial, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    if (file) {
        fs::rename(partial, path, error);
    } else {
        error.assign(errno != 0 ? errno : EIO, std::generic_category());
    }
    if (error) {
        std::error_code ignored;
        fs::remove(partial, ignored);
        fail("{}", error.message());
    }
}

}  // namespace tessera
