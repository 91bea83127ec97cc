#pragma once

#include "support/failure.hpp"
#include "tessera/job.hpp"

namespace tessera {

/// Along a mesh's longest side in trixel mode.
inline constexpr int usual_voxels = 96;

/// For a fault that lies in an option.
template <class T>
T unwrap_option(Result<T> result) {
    if (!result) result.error().code = Code::bad_option;
    return unwrap(std::move(result));
}

/// For a fault whose message does not name its file.
template <class T>
T unwrap_for(const std::string& file, Result<T> result) {
    return within(file, [&] { return unwrap(std::move(result)); });
}

}  // namespace tessera
