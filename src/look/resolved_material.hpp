#pragma once

#include <memory>

#include "tessera/material.hpp"

namespace tessera {

/// A material with its textures looked up. Changing a material makes a new one.
struct ResolvedMaterial : Material {
    std::shared_ptr<const Image> color_image;
    std::shared_ptr<const Image> emission_image;
    std::uint64_t stamp = 0;
    bool has_solid = true;   // Some of it may hide what is behind.
    bool has_glass = false;  // Some of it is seen through, and not merely the soft edge of a hole.
    bool of_voxels = false;  // With blending off it is opaque, not cut.
    bool billboard = false;  // Its vertices are those that sprites.hpp describes.
    bool casts_shadows = true;

    [[nodiscard]] bool glows() const { return unlit || emission != glm::vec3(0); }
};

/// A blended surface is solid where its alpha is at least this.
constexpr float solid_alpha = 0.98f;

/// Checks the material, and works out what it holds.
ResolvedMaterial resolve(ResolvedMaterial material);

}  // namespace tessera
