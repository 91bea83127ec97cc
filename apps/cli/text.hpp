#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

namespace cli {

/// Folds ASCII letters only.
inline std::string folded(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

/// What outputs are named after: a file's path without its suffix, or a demo's name.
inline std::filesystem::path stem_of(const std::string& input) {
    constexpr std::string_view demo = "demo:";
    if (folded(input).starts_with(demo)) return input.substr(demo.size());
    return std::filesystem::path(input).replace_extension();
}

inline std::string suffix_of(const std::filesystem::path& path) { return folded(path.extension().string()); }

}  // namespace cli
