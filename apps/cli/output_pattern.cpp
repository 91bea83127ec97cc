#include "output_pattern.hpp"

#include <map>
#include <regex>

#include "report.hpp"
#include "text.hpp"

namespace cli {
namespace {

std::string with_name(std::string text, const std::string& name) {
    constexpr std::string_view marker = "{name}";
    for (std::size_t at = text.find(marker); at != std::string::npos; at = text.find(marker, at + name.size())) {
        text.replace(at, marker.size(), name);
    }
    return text;
}

}  // namespace

OutputPattern::OutputPattern(const std::string& pattern) : before_(pattern) {
    if (std::smatch number; std::regex_search(pattern, number, std::regex("%0?([1-9]?)d"))) {
        before_ = number.prefix();
        after_ = number.suffix();
        digits_ = number[1].length() > 0 ? std::stoi(number[1]) : 1;
    }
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
