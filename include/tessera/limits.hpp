// The most that Tessera takes. Past one of these, it refuses before it allocates.
#pragma once

#include <cstddef>

namespace tessera::limits {

inline constexpr int image_side = 16384;  ///< Pixels, of a texture or an output.
inline constexpr int frames = 1'000'000;  ///< Of a clip, or sprites in a sheet.

}  // namespace tessera::limits
