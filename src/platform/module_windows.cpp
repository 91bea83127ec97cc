#include "platform/module.hpp"
#include "platform/windows.hpp"

namespace tessera::platform {

Module::Module(const std::filesystem::path& path) {
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);  // Otherwise a damaged file opens a dialog.
    handle_ = LoadLibraryW(absolute(path).c_str());
    const DWORD error = GetLastError();
    SetThreadErrorMode(mode, nullptr);
    if (!handle_) throw std::system_error(static_cast<int>(error), std::system_category());
}

Module::~Module() { FreeLibrary(static_cast<HMODULE>(handle_)); }

void* Module::symbol(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace tessera::platform
