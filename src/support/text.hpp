#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tessera {

/// Folds ASCII letters only, whatever the locale.
inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

inline std::string_view without_bom(std::string_view utf8) {
    return utf8.substr(utf8.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace tessera
