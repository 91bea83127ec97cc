// Palette files, told apart by what they hold.
#include <algorithm>

#include "formats/files.hpp"
#include "formats/images.hpp"
#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/palette.hpp"

namespace tessera {
namespace {

using Colors = std::vector<Pixel>;

Colors read_records(std::span<const unsigned char> bytes, std::size_t count, std::size_t stride) {
    if (count * stride > bytes.size()) fail("it promises {} colours, and ends after {}", count, bytes.size() / stride);
    Colors colors;
    for (std::size_t at = 0; at < count * stride; at += stride)
        colors.push_back({bytes[at], bytes[at + 1], bytes[at + 2], 255});
    return colors;
}

Colors read_riff(std::span<const unsigned char> bytes) {
    const auto word = [&](std::size_t at) { return std::size_t{bytes[at]} | std::size_t{bytes[at + 1]} << 8; };
    for (std::size_t at = 12; at + 12 <= bytes.size(); at += 8 + (word(at + 4) + (word(at + 6) << 16) + 1) / 2 * 2) {
        if (std::ranges::equal(bytes.subspan(at, 4), std::string_view("data")))
            return read_records(bytes.subspan(at + 12), word(at + 10), 4);
    }
    fail("it is a RIFF file with no palette data");
}

/// 256 triples, and perhaps how many are used. Editors mark one as clear by default, so that mark is ignored.
Colors read_act(std::span<const unsigned char> bytes) {
    const std::size_t used = bytes.size() == 772 ? std::size_t{bytes[768]} << 8 | bytes[769] : 0;
    return read_records(bytes.first(768), used > 0 ? used : 256, 3);
}

Pixel read_decimal(std::string_view line, bool has_alpha) {
    std::vector<std::string_view> words = split(line, " \t");
    std::erase(words, "");
    const auto channel = [&](std::size_t index) {
        const auto value = index < words.size() ? parse_number<std::uint8_t>(words[index]) : std::nullopt;
        if (!value) fail("\"{}\" is not a colour: it needs red, green and blue, each from 0 to 255", line);
        return *value;
    };
    return {channel(0), channel(1), channel(2), has_alpha && words.size() > 3 ? channel(3) : std::uint8_t{255}};
}

Pixel read_hex(std::string_view line, bool alpha_first) {
    const std::string_view digits = trimmed(split(line.substr(line.starts_with('#') ? 1 : 0), ";")[0]);
    const auto value =
        digits.size() == 6 || digits.size() == 8 ? parse_number<std::uint32_t>(digits, 16) : std::nullopt;
    if (!value) fail("\"{}\" is not a colour: it needs 6 or 8 hexadecimal digits", line.substr(0, 40));
    if (digits.size() == 6) return from_hex(*value);
    Pixel color = from_hex(alpha_first ? *value : *value >> 8);
    color.a = static_cast<std::uint8_t>(alpha_first ? *value >> 24 : *value);
    return color;
}

/// Eight digits alone do not say where alpha is: Paint.NET's comments or its suffix do.
Colors read_text(std::string_view text, bool named_txt) {
    const std::string lower = lower_case(trimmed(text));
    const bool gimp = lower.starts_with("gimp palette");
    const bool jasc = lower.starts_with("jasc-pal");
    bool has_alpha = jasc;
    int header_lines = jasc ? 3 : (gimp ? 1 : 0);
    std::string_view last_of_header;
    Colors colors;
    for (int number = 0;
         const std::string_view line : split(text, text.find('\n') == std::string_view::npos ? "\r" : "\n")) {
        ++number;
        if (line.empty() || line.starts_with(gimp ? '#' : ';')) continue;
        const std::string key = lower_case(split(line, ":")[0]);
        if (header_lines-- > 0) {
            last_of_header = line;
        } else if (gimp && (key == "name" || key == "columns" || key == "channels")) {
            has_alpha = has_alpha || (key == "channels" && lower_case(line).ends_with("rgba"));
        } else {
            colors.push_back(within(fmt::format("line {}", number), [&] {
                return gimp || jasc ? read_decimal(line, has_alpha)
                                    : read_hex(line, named_txt || lower.starts_with(';'));
            }));
        }
    }
    if (jasc && parse_number<std::size_t>(last_of_header) != colors.size())
        fail("it promises {} colours, and has {}", last_of_header, colors.size());
    return colors;
}

Colors read_colors(const std::filesystem::path& path) {
    const Bytes bytes = read_file(path);
    const std::string_view text = text_of(bytes);
    const std::string suffix = lower_case(to_utf8(path.extension()));
    const bool binary = std::ranges::any_of(bytes, [](unsigned char byte) { return byte < '\t'; });
    if (text.starts_with("\x89PNG")) return decode_image(bytes).pixels;
    if (text.starts_with("RIFF")) return read_riff(bytes);
    if (text.starts_with("\xff\xfe") && suffix != ".act") fail("it is UTF-16 text; save it as UTF-8");
    if ((binary || suffix == ".act") && (bytes.size() == 768 || bytes.size() == 772)) return read_act(bytes);
    if (binary) fail("it is not a .gpl, .hex, .pal, .txt, .act or .png palette");
    return read_text(without_bom(text), suffix == ".txt");
}

}  // namespace

Result<Palette> load_palette(const std::filesystem::path& path) {
    return guarded([&] {
        return within_file(to_utf8(path), [&] {
            Palette palette;
            for (Pixel color : read_colors(path)) {
                if (std::exchange(color.a, 255) != 0 && std::ranges::find(palette, color) == palette.end())
                    palette.push_back(color);
                if (palette.size() > largest_palette) fail("it has more than {} colours", largest_palette);
            }
            if (palette.empty()) fail("it has no colours");
            return palette;
        });
    });
}

}  // namespace tessera
