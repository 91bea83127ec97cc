#include "formats/seal.hpp"

#include <zlib.h>

#include <algorithm>

#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t digit_count = 8;
constexpr std::string_view marker = blank_seal.substr(0, blank_seal.size() - digit_count);

// A PNG chunk is its length, its type and data, and a CRC of those two.
constexpr std::size_t png_word = 4;
constexpr std::size_t png_end_chunk = 3 * png_word;
constexpr std::string_view png_chunk_start = "tEXtChecksum\0"sv;

bool is_png(std::string_view file) { return file.starts_with("\x89PNG"); }

uLong checksum(uLong so_far, std::string_view more) { return crc32_z(so_far, bytes_of(more).data(), more.size()); }

std::string big_endian(uLong word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16), static_cast<char>(word >> 8),
            static_cast<char>(word)};
}

std::string png_chunk(std::string_view seal) {
    const std::string body = std::string(png_chunk_start) += seal;
    return big_endian(body.size() - png_word) + body + big_endian(checksum(0, body));
}

/// Version control and editors change line ends, which loses nothing.
std::string seal_for(std::string_view before, std::string_view after, std::string_view role) {
    const bool is_text = before.find('\0') == std::string_view::npos;
    uLong sum = checksum(0, lower_case(role));
    for (std::string_view rest : {before, after}) {
        while (!rest.empty()) {
            const std::size_t end = is_text ? std::min(rest.find('\r'), rest.size()) : rest.size();
            sum = checksum(sum, rest.substr(0, end));
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
    }
    return fmt::format("{}{:0{}x}", marker, sum, digit_count);
}

}  // namespace

Bytes sealed(Bytes file, std::string_view role) {
    const std::string_view text = text_of(file);
    if (is_png(text)) {
        const std::size_t end = text.size() - png_end_chunk;
        const std::string chunk = png_chunk(seal_for(text.substr(0, end), text.substr(end), role));
        file.insert(file.end() - png_end_chunk, chunk.begin(), chunk.end());
    } else {
        const std::size_t at = text.rfind(blank_seal);
        std::ranges::copy(seal_for(text.substr(0, at), text.substr(at + blank_seal.size()), role), &file.at(at));
    }
    return file;
}

bool is_sealed(std::span<const unsigned char> file, std::string_view role) {
    const std::string_view text = text_of(file);
    if (is_png(text)) {
        const std::size_t size = png_chunk(blank_seal).size();
        if (text.size() < size + png_end_chunk) return false;
        const std::size_t at = text.size() - png_end_chunk - size;
        return text.substr(at, size) == png_chunk(seal_for(text.substr(0, at), text.substr(at + size), role));
    }
    const std::size_t at = text.rfind(marker);
    return at != std::string_view::npos && at + blank_seal.size() <= text.size() &&
           text.substr(at, blank_seal.size()) ==
               seal_for(text.substr(0, at), text.substr(at + blank_seal.size()), role);
}

}  // namespace tessera
