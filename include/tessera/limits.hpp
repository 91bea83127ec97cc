// The most that Tessera takes. Past one of these, it refuses before it allocates. docs/formats.md has them as a table.
#pragma once

#include <cstdint>

namespace tessera::limits {

inline constexpr int image_side = 16384;  ///< Pixels, of a texture, a sprite or an output.
inline constexpr int frames = 1'000'000;  ///< Of a clip, or sprites in a sheet.
inline constexpr std::uint64_t sheet_pixels = std::uint64_t{1} << 31;
inline constexpr int aseprite_frames = 65535;

// In one file.
inline constexpr std::uint64_t file_bytes = (std::uint64_t{4} << 30) - 1;
inline constexpr int nesting = 1024;      ///< Levels, of a model's nodes, of JSON or of a dotted TOML key.
inline constexpr int toml_nesting = 256;  ///< Levels of TOML's lists and inline tables.
inline constexpr int file_nesting = 16;   ///< Levels of scene or look files that name one another.
/// The vertices and keyframes that it may ask to have decoded.
inline constexpr std::uint64_t elements = 100'000'000;
/// In a glTF accessor with no buffer view, which costs memory that the file's size does not bound.
inline constexpr std::uint64_t unstored_elements = 1 << 22;
inline constexpr int joints = 65536;
inline constexpr int vox_side = 65536;     ///< Voxels, as a .vox model states it.
inline constexpr int vox_frame = 1 << 20;  ///< The last of a .vox animation.
inline constexpr std::uint64_t vox_keyframes = 10'000'000;

// In one scene, with each instance counted.
inline constexpr std::uint64_t nodes = 500'000;
inline constexpr std::uint64_t primitives = 2'000'000;
inline constexpr std::uint64_t triangles = 250'000'000;
inline constexpr int ramps = 255;
// Likewise, in a scene that is read from a file.
inline constexpr std::uint64_t voxels = 500'000'000;
inline constexpr std::uint64_t particles = 2'000'000;

// In one node.
inline constexpr int emitter_particles = 1 << 20;
inline constexpr std::uint64_t model_voxels = std::uint64_t{1} << 31;
inline constexpr int voxel_distance = 1 << 22;  ///< From its node. A float still holds half a voxel there.
inline constexpr int shape_side = 2048;         ///< Voxels.
inline constexpr int canvas_offset = 65536;
inline constexpr int text_size = 64;
inline constexpr int ramp_colors = 8;

// In trixel mode.
inline constexpr int mesh_voxels = 1 << 24;
inline constexpr int mesh_voxel_distance = 1 << 19;  ///< From the mesh's origin.
inline constexpr int voxel_enlargement = 32;

inline constexpr int stage_inputs = 16;  ///< Images that one stage reads: the least that Vulkan promises.

}  // namespace tessera::limits
