#include "present/text_layout.hpp"

#include <tuple>

#include "present/font.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

constexpr char missing = '\x7f';

/// One byte for each character. The font is ASCII, so all that matters of the rest is where each one starts.
std::string to_letters(std::string_view utf8) {
    std::string letters;
    bool in_sequence = false;
    for (const unsigned char byte : without_bom(utf8)) {
        if (byte == '\r' || (in_sequence && (byte & 0xc0) == 0x80)) continue;
        in_sequence = byte >= 0xc0;
        letters += byte == '\t' ? ' ' : (byte < 0x80 ? static_cast<char>(byte) : missing);
    }
    return letters;
}

std::vector<std::string_view> break_lines(std::string_view letters, std::size_t limit) {
    std::vector<std::string_view> lines;
    for (;;) {
        std::size_t length = std::min(letters.find('\n'), letters.size());
        std::size_t separator = 1;
        if (limit > 0 && length > limit) {
            length = letters.substr(0, limit + 1).rfind(' ');
            if (length == std::string_view::npos || length == 0) std::tie(length, separator) = std::pair(limit, 0);
        }
        lines.push_back(letters.substr(0, length));
        if (length == letters.size()) return lines;
        letters.remove_prefix(length + separator);
    }
}

int start_of(std::size_t count, int pitch, Text::Align align) {
    const int extent = static_cast<int>(count) * pitch - 1;
    return align == Text::Align::start ? 0 : -(align == Text::Align::center ? extent / 2 : extent);
}

}  // namespace

std::vector<PlacedLetter> lay_out(const Text& text) {
    const glm::ivec2 pitch = glyph_size + 1;
    const std::string letters = to_letters(text.content);
    const auto lines = break_lines(letters, static_cast<std::size_t>(text.wrap));
    std::vector<PlacedLetter> placed;
    glm::ivec2 pen(0, start_of(lines.size(), pitch.y, text.vertical));
    for (const std::string_view line : lines) {
        pen.x = start_of(line.size(), pitch.x, text.horizontal);
        for (const char letter : line) {
            if (letter != ' ') placed.push_back({letter, pen});
            pen.x += pitch.x;
        }
        pen.y += pitch.y;
    }
    return placed;
}

}  // namespace tessera
