#include "formats/files.hpp"

#include <zlib.h>

#include <cerrno>
#include <fstream>
#include <memory>
#include <nlohmann/json.hpp>
#include <random>

#include "platform/replace.hpp"
#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera {

namespace fs = std::filesystem;

Bytes read_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) fail(Code::system, "{}", error.message());
    if (!fs::is_regular_file(status)) fail(Code::system, "it is not a regular file");
    const std::uintmax_t size = fs::file_size(path);
    check_limit(size, limits::file_bytes, "bytes");
    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        fail(Code::system, "{}", std::generic_category().message(errno));
    return bytes;
}

PartialFile::PartialFile(fs::path path)
    : path_(std::move(path)),
      partial_(path_.parent_path() / fmt::format(".tessera-{:08x}.part", std::random_device()())) {
    partial_ += path_.extension();
    std::error_code error;
    if (fs::exists(path_, error) && !fs::is_regular_file(path_, error)) fail(Code::system, "it is not a regular file");
    if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), error);
    if (error) fail(Code::system, "{}", error.message());
}

PartialFile::~PartialFile() {
    std::error_code ignored;
    fs::remove(partial_, ignored);
}

void PartialFile::write(std::span<const unsigned char> bytes) const {
    std::ofstream file(partial_, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    if (!file) fail(Code::system, "{}", std::generic_category().message(errno != 0 ? errno : EIO));
}

void PartialFile::commit() const { platform::replace_file(partial_, path_); }

void write_file(const fs::path& path, std::span<const unsigned char> bytes) {
    const PartialFile file(path);
    file.write(bytes);
    file.commit();
}

std::string valid_utf8(const std::string& text) {
    using nlohmann::json;
    return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

Bytes deflated(std::span<const std::byte> bytes, int effort) {
    uLongf size = compressBound(bytes.size());
    const auto stream = std::make_unique_for_overwrite<unsigned char[]>(size);
    if (compress2(stream.get(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), effort) != Z_OK)
        throw std::bad_alloc();
    return {stream.get(), stream.get() + size};
}

void inflate_into(std::span<const unsigned char> stream, std::span<std::byte> bytes) {
    uLongf size = bytes.size();
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size, stream.data(), stream.size()) != Z_OK)
        throw std::bad_alloc();
}

}  // namespace tessera
