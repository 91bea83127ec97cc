// Everything here runs in a temporary working folder.
#pragma once

#include <fmt/core.h>

#include <tessera/tessera.hpp>

namespace benchmarks {

using namespace tessera;

inline constexpr glm::ivec2 picture_size{986, 555};

template <class Work>
double milliseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// These write a file of about that many things, and return its name.
std::string write(const std::string& name, std::string_view bytes);
std::string hills_gltf(int triangles, bool skinned = false);
std::string hills_obj(int triangles);
std::string hills_fbx(int triangles);
std::string hills_vox(int voxels);
/// Each node has `keys`, and stands on a square grid `side` wide, over a floor.
std::string grid_toml(int nodes, float side, std::string_view keys);

// These print the rows whose names hold `filter`.
void time_scenes(std::string_view filter);
void time_operations(std::string_view filter);
void soak();

}  // namespace benchmarks
