#include "batch.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <filesystem>

#include "report.hpp"

namespace cli {
namespace {

volatile std::sig_atomic_t interruption = 0;

void note_interruption(int signal) {
    interruption = signal;
    std::signal(signal, SIG_DFL);  // A second one ends the program at once.
}

}  // namespace

int Batch::run(const std::vector<std::string>& inputs, const std::function<void(const std::string&)>& work) {
    for (const int signal : {SIGINT, SIGTERM}) {
        if (std::signal(signal, note_interruption) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    count_ = static_cast<double>(inputs.size());
    int status = 0;
    int failures = 0;
    for (auto input = inputs.begin(); input != inputs.end() && interruption == 0; ++input, ++finished_) {
        name_ = std::filesystem::path(*input).filename().string().substr(0, 28);
        const int outcome = status_of([&] {
            work(*input);
            return 0;
        });
        status = std::max(status, outcome);
        failures += outcome != 0 ? 1 : 0;
    }
    if (shown_ != start_) print_to_errors("\r\033[K");
    if (interruption != 0) std::raise(interruption);
    if (failures > 0 && inputs.size() > 1) print_line(fmt::format("{} of {} inputs failed", failures, inputs.size()));
    return status;
}

bool Batch::advance(int done, int total) {
    constexpr int width = 24;
    const Clock::time_point now = Clock::now();
    if (now - shown_ > std::chrono::milliseconds(200) && errors_go_to_terminal()) {
        shown_ = now;
        const double share = (finished_ + static_cast<double>(done) / total) / count_;
        const auto left = std::lround(std::chrono::duration<double>(now - start_).count() * (1 - share) / share);
        print_to_errors(fmt::format("\r\033[K[{:<{}}] {:3.0f}%  {}:{:02} left  {}",
                                    std::string(std::lround(share * width), '#'), width, 100 * share, left / 60,
                                    left % 60, name_));
    }
    return interruption == 0;
}

}  // namespace cli
