#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace cli {

/// Works through the inputs, with a progress bar on a terminal. One that fails does not stop the rest.
class Batch {
public:
    /// Returns the exit status.
    int run(const std::vector<std::string>& inputs, const std::function<void(const std::string&)>& work);

    /// Says how far the current input has come. False once the user has interrupted: the work should then throw, so
    /// that it leaves no partial file.
    bool advance(int done, int total);

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_ = start_;
    std::string name_;
    double finished_ = 0;
    double count_ = 1;
};

}  // namespace cli
