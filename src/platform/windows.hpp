#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <memory>
#include <string>
#include <system_error>

namespace tessera::platform {

[[noreturn]] inline void fail_with_last_error(const std::string& what) {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

using Owned = std::unique_ptr<void, decltype(&CloseHandle)>;

inline Owned owned(HANDLE handle, const std::string& what) {
    if (!handle || handle == INVALID_HANDLE_VALUE) fail_with_last_error(what);
    return {handle, CloseHandle};
}

}  // namespace tessera::platform
