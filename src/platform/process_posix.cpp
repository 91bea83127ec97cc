#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include "platform/process.hpp"

extern char** environ;

namespace tessera::platform {
namespace {

/// Takes a descriptor, and gives one that children do not inherit and that is not a standard stream's, as it could be
/// in a process that has closed those.
int made_private(int descriptor) {
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

/// Unlike a pipe, it cannot fill up and stall the child while we are still writing to it.
class Capture {
public:
    Capture() {
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> unnamed(std::tmpfile(), std::fclose);
        if (unnamed) file_.reset(fdopen(made_private(dup(fileno(unnamed.get()))), "r"));
        if (!file_) throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
    }

    [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

    [[nodiscard]] std::string text() const {
        std::string text(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
        std::rewind(file_.get());
        text.resize(std::fread(text.data(), 1, text.size(), file_.get()));
        return text;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace

struct Process::State {
    Capture output;
    Capture errors;
    int input = -1;
    pid_t child = 0;
};

Process::Process(const std::vector<std::string>& command) : state_(std::make_unique<State>()) {
    // Writing to a socket can fail without SIGPIPE, which a library must not change the handling of.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    for (int& end : ends) end = made_private(end);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, state_->output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, state_->errors.descriptor(), STDERR_FILENO);
    std::vector<char*> arguments;
    for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    const int error = posix_spawnp(&state_->child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    state_->input = ends[0];
    if (error != 0) {
        close(ends[0]);
        throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    }
}

Process::~Process() {
    if (state_->child == 0) return;
    kill(state_->child, SIGKILL);
    close(state_->input);
    waitpid(state_->child, nullptr, 0);
}

bool Process::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(state_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
    }
    return true;
}

Process::Outcome Process::finish() {
    close(state_->input);
    const pid_t child = std::exchange(state_->child, 0);
    int status = 0;
    // Where SIGCHLD is ignored, this still waits, but then finds no child and no status.
    while (waitpid(child, &status, 0) < 0 && errno != ECHILD) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "cannot wait for a child process");
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, state_->output.text(), state_->errors.text()};
}

}  // namespace tessera::platform
