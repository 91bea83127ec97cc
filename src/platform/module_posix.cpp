#include <dlfcn.h>

#include <stdexcept>
#include <string_view>

#include "platform/module.hpp"

namespace tessera::platform {

// Binding everything now makes a missing function an error here, not a crash later.
Module::Module(const std::filesystem::path& path) : handle_(dlopen(absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_) return;
    std::string_view cause = dlerror();
    if (const std::string name = absolute(path).string() + ": "; cause.starts_with(name))
        cause.remove_prefix(name.size());
    throw std::runtime_error(std::string(cause));
}

Module::~Module() { dlclose(handle_); }

void* Module::symbol(const char* name) const { return dlsym(handle_, name); }

}  // namespace tessera::platform
