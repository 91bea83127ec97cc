#pragma once

#include <assimp/scene.h>

#include <filesystem>
#include <map>

#include "import/glb.hpp"

namespace cli {

/// A model that Assimp has read, on its way to glTF.
struct Conversion {
    const aiScene& scene;
    std::filesystem::path path;
    bool linear_colors;  // Blender writes its linear values; other programs write what a colour picker shows.
    Glb glb{};
    std::map<std::string, std::size_t> nodes{};  // The first of each name.
};

template <class Item>
std::span<Item> items(Item* first, unsigned count) {
    return {first, first ? count : 0};
}

float linear_from_srgb(float value);

void add_materials(Conversion& model);
/// Gives a glTF node the meshes of Assimp's, as one mesh with one skin.
void add_mesh(Conversion& model, const aiNode& source, std::size_t node);
void add_animations(Conversion& model);

}  // namespace cli
