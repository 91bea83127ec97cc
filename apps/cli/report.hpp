// How the program fails and warns. Standard output carries only results.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <tessera/error.hpp>

#include "system.hpp"

namespace cli {

constexpr int fault_status = 1;  // In the input or the environment.
constexpr int usage_status = 2;

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class Fault = std::runtime_error, class T>
T value_of(tessera::Result<T> result) {
    if (!result && result.error().code == tessera::Error::Code::bad_option) throw UsageError(result.error().message);
    if (!result) throw Fault(result.error().message);
    return tessera::unwrap(std::move(result));
}

/// For a fault whose message does not name its file.
template <class T>
T value_of(tessera::Result<T> result, const std::string& file) {
    if (!result) result.error().message.insert(0, file + ": ");
    return value_of(std::move(result));
}

/// There is nowhere to report that this failed.
inline void print_to_errors(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stderr); }

/// On a terminal, over any progress bar.
inline void print_line(std::string_view message) {
    print_to_errors(fmt::format("{}tessera: {}\n", errors_go_to_terminal() ? "\r\033[K" : "", message));
}

inline void warn(std::string_view message) { print_line(fmt::format("warning: {}", message)); }

/// For a trial of work that will be done again, and report its faults then.
template <class Work>
void ignoring_faults(Work work) try {
    work();
} catch (const std::runtime_error&) {
    return;
}

/// Runs `work`, prints any fault, and returns the exit status that it calls for.
template <class Work>
int status_of(Work work) {
    try {
        return work();
    } catch (const std::exception& fault) {
        print_line(dynamic_cast<const std::bad_alloc*>(&fault) ? "out of memory" : fault.what());
        return dynamic_cast<const UsageError*>(&fault) ? usage_status : fault_status;
    }
}

}  // namespace cli
