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

inline std::string suffix_of(const std::filesystem::path& path) { return folded(path.extension().string()); }

}  // namespace cli
