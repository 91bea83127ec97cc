#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "system.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace cli {

void settle_process() {
    // Otherwise the next file to be opened would take the stream's place. Writes to these still fail.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
    std::signal(SIGCHLD, SIG_DFL);
    // Unlike ignoring them, a handler is not passed on to children.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int /*signal*/) {});
}

std::filesystem::path own_program() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return path.data();
#else
    return "/proc/self/exe";  // Unlike the name that it links to, this outlasts an upgrade.
#endif
}

std::filesystem::path cache_folder() {
    if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches && *caches == '/')
        return std::filesystem::path(caches) / "tessera";
    const char* home = std::getenv("HOME");
    return home && *home == '/' ? std::filesystem::path(home) / ".cache/tessera" : "";
}

double peak_memory_mb() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;  // Others count in KiB.
#endif
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void explain_crashes(const char* line) {
    static std::atomic<const char*> explanation;
    const auto explain = +[](int /*signal*/) {
        [[maybe_unused]] const auto written = write(STDERR_FILENO, explanation, std::strlen(explanation));
        _exit(1);
    };
    if (line) explanation = line;
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL}) std::signal(signal, line ? explain : SIG_DFL);
}

void make_output_binary() {}

void limit_process(int seconds, std::size_t bytes) {
    const auto lower = [](auto resource, rlim_t most) {
        rlimit limit{};
        getrlimit(resource, &limit);
        limit.rlim_cur = std::min(limit.rlim_cur, most);
        setrlimit(resource, &limit);
    };
    lower(RLIMIT_CPU, static_cast<rlim_t>(seconds));
    lower(RLIMIT_CORE, 0);
#ifdef __SANITIZE_ADDRESS__
    bytes = RLIM_INFINITY;  // The sanitizer reserves terabytes.
#endif
    lower(RLIMIT_DATA, bytes);
}

}  // namespace cli
