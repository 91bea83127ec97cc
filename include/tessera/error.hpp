#pragma once

#include <stdexcept>
#include <string>
#include <tl/expected.hpp>

namespace tessera {

/// A fault in the input or the environment.
struct Error {
    std::string message;  ///< UTF-8, for people: the file, the place and the cause.
};

/// What every call that can fail returns. The library never throws, prints or exits.
template <class T = void>
using Result = tl::expected<T, Error>;

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
/// For code that prefers exceptions: the value, or a std::runtime_error with the message.
template <class T>
T unwrap(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}
#endif

}  // namespace tessera
