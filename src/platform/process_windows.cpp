#include <algorithm>
#include <array>
#include <filesystem>
#include <future>

#include "platform/process.hpp"
#include "platform/windows.hpp"

namespace tessera::platform {
namespace {

/// So that the child's C runtime gives back the same text: backslashes are doubled only before a quote.
std::string quoted(const std::string& argument) {
    std::string text = "\"";
    std::size_t slashes = 0;
    for (const char letter : argument) {
        if (letter == '"') text.append(slashes + 1, '\\');
        slashes = letter == '\\' ? slashes + 1 : 0;
        text += letter;
    }
    return text.append(slashes, '\\') + '"';
}

std::wstring command_line(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& argument : command) line += quoted(argument) + ' ';
    return std::filesystem::path(std::u8string(line.begin(), line.end())).wstring();
}

struct Pipe {
    explicit Pipe(bool child_reads) {
        std::array<HANDLE, 2> ends{};
        if (!CreatePipe(&ends[0], &ends[1], nullptr, 1 << 16)) fail_with_last_error("cannot make a pipe");
        theirs.reset(ends[child_reads ? 0 : 1]);
        ours.reset(ends[child_reads ? 1 : 0]);
        SetHandleInformation(theirs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }

    Owned ours{nullptr, CloseHandle};
    Owned theirs{nullptr, CloseHandle};
};

/// On a thread of its own, so that a full pipe never stalls the child.
std::future<std::string> drain(Owned pipe) {
    return std::async(std::launch::async, [pipe = std::move(pipe)] {
        std::string text;
        std::array<char, 1 << 16> buffer{};
        for (DWORD count = 0; ReadFile(pipe.get(), buffer.data(), buffer.size(), &count, nullptr);)
            text.append(buffer.data(), count);
        return text;
    });
}

}  // namespace

struct Process::State {
    Owned child{nullptr, CloseHandle};
    Owned input{nullptr, CloseHandle};
    std::future<std::string> output;
    std::future<std::string> errors;
};

Process::Process(const std::vector<std::string>& command) : state_(std::make_unique<State>()) {
    std::array pipes{Pipe(true), Pipe(false), Pipe(false)};
    std::array inherited{pipes[0].theirs.get(), pipes[1].theirs.get(), pipes[2].theirs.get()};

    // Without this list, a child that another thread starts would hold these pipes open.
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> storage(size);
    STARTUPINFOEXW start{};
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list(
        start.lpAttributeList, DeleteProcThreadAttributeList);
    UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(), sizeof inherited,
                              nullptr, nullptr);
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = inherited[0];
    start.StartupInfo.hStdOutput = inherited[1];
    start.StartupInfo.hStdError = inherited[2];

    // It gets no console, not even a hidden one, whose host could outlive a killed child and hold the pipes open.
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(nullptr, command_line(command).data(), nullptr, nullptr, TRUE,
                        EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS, nullptr, nullptr, &start.StartupInfo,
                        &started))
        fail_with_last_error("cannot start " + command[0]);
    CloseHandle(started.hThread);
    state_->child.reset(started.hProcess);
    state_->input = std::move(pipes[0].ours);
    state_->output = drain(std::move(pipes[1].ours));
    state_->errors = drain(std::move(pipes[2].ours));
}

Process::~Process() {
    if (!state_->child) return;
    TerminateProcess(state_->child.get(), 1);
    WaitForSingleObject(state_->child.get(), INFINITE);
}

bool Process::write(std::span<const std::byte> bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
        if (!WriteFile(state_->input.get(), bytes.data(), size, &count, nullptr)) return false;
    }
    return true;
}

Process::Outcome Process::finish() {
    state_->input.reset();
    const Owned child = std::move(state_->child);
    WaitForSingleObject(child.get(), INFINITE);
    DWORD status = 0;  // A crash's code has its top bit set.
    GetExitCodeProcess(child.get(), &status);
    return {static_cast<int>(status), state_->output.get(), state_->errors.get()};
}

}  // namespace tessera::platform
