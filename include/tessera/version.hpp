#pragma once

namespace tessera {

inline constexpr const char* version = "0.3.0";  // The build reads it from here.

}  // namespace tessera
