#pragma once

#include <vector>

#include "scene/shot.hpp"
#include "shading/asset_cache.hpp"
#include "shading/light.shared.h"

namespace tessera {

/// The light around one place.
struct Lighting {
    glsl::LightParams params{};  // Its shadow levels are relative to the world's origin.
    Fingerprint shadows;         // Changes when a map's contents do.

    /// For lighting points that are given relative to `origin`.
    [[nodiscard]] glsl::LightParams relative_to(glm::vec3 origin) const;
};

/// The sun and its shadow maps. Maps are snapped to the world, so that moving one moves no shadow's edge,
/// and are kept until they move or something in them does.
class Sunlight {
public:
    /// Brings the maps around each anchor up to date. Nearby anchors share them.
    std::vector<Lighting> update(gpu::Frame& frame, AssetCache& assets, const Shot& shot,
                                 std::span<const glm::vec3> anchors);

    [[nodiscard]] const gpu::ImageRef& maps() const { return maps_; }

private:
    gpu::ImageRef maps_;
    std::vector<Fingerprint> layers_;
};

}  // namespace tessera
