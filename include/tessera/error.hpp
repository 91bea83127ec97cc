#pragma once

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

}  // namespace tessera
