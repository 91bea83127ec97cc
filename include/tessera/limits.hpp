// The most that Tessera takes. Past one of these, it refuses before it allocates.
#pragma once

#include <cstdint>

namespace tessera::limits {

inline constexpr int image_side = 16384;  ///< Pixels, of a texture or an output.
inline constexpr int frames = 1'000'000;  ///< Of a clip, or sprites in a sheet.
inline constexpr std::uint64_t file_bytes = std::uint64_t{4} << 30;
inline constexpr int nesting = 1024;  ///< Levels, of a model's nodes or of a file's tables and lists.
/// The vertices and keyframes that one file may ask to have decoded.
inline constexpr std::uint64_t elements = 100'000'000;

// In one scene, with each instance counted.
inline constexpr std::uint64_t nodes = 500'000;
inline constexpr std::uint64_t primitives = 2'000'000;
inline constexpr std::uint64_t triangles = 250'000'000;

// Likewise, in a scene that is read from a file.
inline constexpr std::uint64_t voxels = 500'000'000;
inline constexpr std::uint64_t particles = 2'000'000;

}  // namespace tessera::limits
