#include "output_pattern.hpp"

#include <regex>

#include "report.hpp"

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
    if (!std::regex_search(pattern, std::regex("\\.png$", std::regex::icase))) {
        throw UsageError(fmt::format("cannot write \"{}\": the output must end in .png", pattern));
    }
    if (std::smatch number; std::regex_search(pattern, number, std::regex("%0?([1-9]?)d"))) {
        before_ = number.prefix();
        after_ = number.suffix();
        digits_ = number[1].length() > 0 ? std::stoi(number[1]) : 1;
    }
}

std::filesystem::path OutputPattern::path(const std::string& input, int frame) const {
    const std::string name =
        input.starts_with("demo:") ? input.substr(input.find(':') + 1) : std::filesystem::path(input).stem().string();
    return with_name(before_, name) + (numbered() ? fmt::format("{:0{}}", frame, digits_) : "") +
           with_name(after_, name);
}

}  // namespace cli
