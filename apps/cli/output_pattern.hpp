#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cli {

/// An output path in which `{name}` stands for the input's name, and `%d` or `%04d` for the frame's number.
class OutputPattern {
public:
    explicit OutputPattern(const std::string& pattern);

    /// Throws unless each input has a path of its own.
    void check_distinct(const std::vector<std::string>& inputs) const;

    [[nodiscard]] bool numbered() const { return digits_ > 0; }
    [[nodiscard]] std::filesystem::path path(const std::string& input, int frame) const;
    /// The numbers in the names of existing files that look like this input's frames.
    [[nodiscard]] std::vector<int> frames_on_disk(const std::string& input) const;

private:
    std::string before_;  // The frame's number.
    std::string after_;
    int digits_ = 0;
};

}  // namespace cli
