#pragma once

#include <stdexcept>
#include <string>

// Makes it a warning to drop a Result, as later versions of tl::expected do by themselves.
#ifndef TL_EXPECTED_HPP
namespace tl {
template <class T, class E>
class [[nodiscard]] expected;
}
#endif
#include <tl/expected.hpp>

namespace tessera {

/// A fault in the input or the environment.
struct Error {
    /// For programs: what kind of fault it is.
    enum class Code {
        invalid_argument,  ///< A stale handle, a number out of its range, a name that nothing has.
        bad_file,          ///< Its contents are damaged, or of a kind that Tessera does not read.
        system,            ///< A file cannot be opened or written, or a program cannot be run.
        limit,             ///< One of limits.hpp.
        out_of_memory,     ///< The process's or the device's.
        device,            ///< There is no fit Vulkan device, or it was lost.
        shader,            ///< GLSL of yours does not compile.
        refused,           ///< Writing would lose a file: see OutputGuard.
        bad_option,        ///< The options of a Model or a RenderJob are misspelt, or do not go together.
        cancelled,
        internal,  ///< Tessera broke one of its own rules. Please report it.
    };

    std::string message;  ///< UTF-8, for people: the file, the place and the cause.
    Code code = Code::invalid_argument;
};

/// What every call that can fail returns. The library never throws, prints or exits.
template <class T = void>
using Result = tl::expected<T, Error>;

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
/// An Error as an exception.
struct Failure : std::runtime_error {
    explicit Failure(const Error& error) : std::runtime_error(error.message), code(error.code) {}
    Error::Code code;
};

/// For code that prefers exceptions: returns the value, or throws a Failure.
template <class T>
T unwrap(Result<T> result) {
    if (!result) throw Failure(result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}
#endif

}  // namespace tessera
