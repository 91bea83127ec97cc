// clang-format off
#include <windows.h>
#include <psapi.h>
#include <cstdlib>
// clang-format on
#include <fcntl.h>
#include <io.h>

#include <cstdio>

#include "system.hpp"

namespace cli {

void settle_process() {}

std::filesystem::path own_program() {
    std::wstring path(32768, L'\0');  // The longest that there can be.
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

std::filesystem::path cache_folder() {
    const wchar_t* local = _wgetenv(L"LOCALAPPDATA");
    return local ? std::filesystem::path(local) / "Tessera" / "cache" : "";
}

double peak_memory_mb() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<double>(counters.PeakWorkingSetSize) / (1 << 20);
}

bool errors_go_to_terminal() { return _isatty(_fileno(stderr)) != 0; }

void explain_crashes(const char* line) {
    static const char* explanation;
    const LPTOP_LEVEL_EXCEPTION_FILTER explain = [](EXCEPTION_POINTERS* /*crash*/) -> LONG {
        std::fputs(explanation, stderr);
        std::fflush(stderr);
        _exit(1);
    };
    explanation = line;
    SetUnhandledExceptionFilter(line ? explain : nullptr);
}

void make_output_binary() { _setmode(_fileno(stdout), _O_BINARY); }

void limit_process(int seconds, std::size_t bytes) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart = seconds * 10'000'000LL;
    limits.ProcessMemoryLimit = bytes;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);  // It lasts as long as the process.
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

}  // namespace cli
