#include "output_pattern.hpp"

#include <charconv>
#include <map>
#include <optional>
#include <regex>

#include "report.hpp"
#include "text.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::string with_name(std::string text, const std::string& name) {
    constexpr std::string_view marker = "{name}";
    for (std::size_t at = text.find(marker); at != std::string::npos; at = text.find(marker, at + name.size())) {
        text.replace(at, marker.size(), name);
    }
    return text;
}

}  // namespace

OutputPattern::OutputPattern(const std::string& pattern) {
    const std::size_t name_start = pattern.size() - fs::path(pattern).filename().string().size();
    const std::regex marker("%%?(0?)([1-9]?)d([[:alpha:]]?)");
    std::optional<std::smatch> number;
    bool doubtful = false;
    for (std::sregex_iterator found(pattern.begin(), pattern.end(), marker), end; found != end; ++found) {
        const auto at = static_cast<std::size_t>(found->position());
        const bool starts_word = found->length(1) == 0 && found->length(3) > 0;  // As in "50%done".
        std::error_code ignored;
        const bool names_folder =
            at < name_start && fs::is_directory(pattern.substr(0, pattern.find_first_of("/\\", at)), ignored);
        if (found->str().starts_with("%%") || names_folder) continue;
        doubtful |= starts_word && at >= name_start;
        if (!starts_word && (!number || static_cast<std::size_t>(number->position()) < name_start)) number = *found;
    }
    if (doubtful && !number)
        throw UsageError(fmt::format(
            "\"{}\" may or may not hold a frame's number: write %01d for the number, or %% for a percent sign",
            pattern));

    const auto unescaped = [](const std::string& text) {
        return std::regex_replace(text, std::regex("%(%0?[1-9]?d)"), "$1");
    };
    before_ = unescaped(pattern.substr(0, number ? number->position() : pattern.size()));
    if (!number) return;
    after_ = unescaped(pattern.substr(number->position(3)));
    digits_ = number->length(2) > 0 ? std::stoi(number->str(2)) : 1;
}

std::vector<int> OutputPattern::frames_on_disk(const std::string& input) const {
    const std::string stem = stem_of(input).filename().string();
    const fs::path start = with_name(before_, stem);
    const std::string prefix = start.filename().string();
    const std::string rest = with_name(after_, stem);
    const std::string suffix = rest.substr(0, rest.find('/'));  // The number may be in a folder's name.
    std::vector<int> frames;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(start.has_parent_path() ? start.parent_path() : ".", unreadable)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(prefix) || !name.substr(prefix.size()).ends_with(suffix)) continue;
        if (int frame = 0;
            std::from_chars(&name[prefix.size()], &name[name.size() - suffix.size()], frame).ec == std::errc())
            frames.push_back(frame);
    }
    return frames;
}

void OutputPattern::check_distinct(const std::vector<std::string>& inputs) const {
    std::map<std::filesystem::path, std::string> sources;
    for (const std::string& input : inputs) {
        const auto [entry, added] = sources.emplace(path(input, 0), input);
        if (!added) {
            throw UsageError(fmt::format(
                "{} and {} would both be written to {}; inputs need different names, and {{name}} in the output path",
                entry->second, input, entry->first.string()));
        }
    }
}

std::filesystem::path OutputPattern::path(const std::string& input, int frame) const {
    const std::string name = stem_of(input).filename().string();
    return with_name(before_, name) + (numbered() ? fmt::format("{:0{}}", frame, digits_) : "") +
           with_name(after_, name);
}

}  // namespace cli
