#pragma once

#include <vector>

#include "scene/queries.hpp"
#include "scene/shot.hpp"
#include "shading/kept_drawing.hpp"
#include "shading/light.shared.h"

namespace tessera {

/// Where shadows are wanted: all round `center`, but not within `inner` of it.
struct ShadowAnchor {
    glm::vec3 center{0};
    float inner = 0;

    bool operator==(const ShadowAnchor&) const = default;
};

/// The light around one place.
struct Lighting {
    glsl::LightParams params{};           // Its shadow levels are relative to the world's origin.
    Fingerprint shadows;                  // Changes when a map does, but for the movers in it.
    std::vector<Mover> moving_shadows{};  // Boxes that hold all that each mover can shade.

    /// For lighting points that are given relative to `origin`.
    [[nodiscard]] glsl::LightParams relative_to(glm::vec3 origin) const;
};

/// The sun and its shadow maps. Maps are snapped to the world, so that moving one moves no shadow's edge,
/// and are kept until they move. What moves in them redraws only the part that it touches.
class Sunlight {
public:
    /// Brings the maps around each anchor up to date. Nearby anchors share them.
    std::vector<Lighting> update(gpu::Frame& frame, AssetCache& assets, const Shot& shot,
                                 std::span<const ShadowAnchor> anchors);

    [[nodiscard]] const gpu::ImageRef& maps() const { return maps_; }

private:
    gpu::ImageRef maps_;
    std::vector<Fingerprint> places_;  // Of the map in each layer.
    std::vector<KeptDrawing::Record> layers_;
    KeptDrawing drawing_;
};

}  // namespace tessera
