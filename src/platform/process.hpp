// Each header in this folder has a POSIX and a Windows source, which need only the standard library.
// Faults are thrown.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tessera::platform {

/// A child process, started with no shell. It is killed if it is dropped before it has finished.
class Process {
public:
    struct Outcome {
        int status = 0;  // Negative if it crashed or was killed; always 0 in a process that ignores SIGCHLD.
        std::string output;
        std::string errors;
    };

    /// The program, which is sought on the PATH, and then its arguments, in UTF-8.
    explicit Process(const std::vector<std::string>& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Sends bytes to its standard input. False if it no longer reads.
    bool write(std::span<const std::byte> bytes);
    /// Ends its input and waits for it.
    Outcome finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tessera::platform
