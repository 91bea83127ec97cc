#pragma once

#include <filesystem>

namespace tessera::platform {

/// A shared library, loaded until this is dropped.
class Module {
public:
    explicit Module(const std::filesystem::path& path);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    ~Module();

    /// Null if it exports no such name.
    [[nodiscard]] void* symbol(const char* name) const;

private:
    void* handle_;
};

}  // namespace tessera::platform
