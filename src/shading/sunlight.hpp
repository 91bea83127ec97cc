#pragma once

#include "shading/depth_maps.hpp"
#include "shading/light.shared.h"

namespace tessera {

/// Where shadows are wanted: all round `center`, but not within `inner` of it.
struct ShadowAnchor {
    glm::vec3 center{0};
    float inner = 0;
    float reach = 0;  // If set, one map reaches this far, in place of those that the settings ask for.
    float texel = 0;  // If set too, that map's texels have this side, and a coarser map takes in what it cannot.
    std::array<glm::vec3, 3> half_edges{};  // Of the box round `center` that is in sight.
    bool operator==(const ShadowAnchor&) const = default;
};

/// For all that a parallel viewpoint can see of the scene.
ShadowAnchor anchor_in_sight(const Viewpoint& viewpoint, const Bounds& scene);

/// The sun's light around one anchor.
struct Sunlight {
    glsl::SunParams params{};
    glsl::ShadowLevels shadows{};               // Relative to the world's origin.
    Fingerprint maps;                           // Changes when a map does, but for the movers in it.
    std::vector<ChangingBox> moving_shadows{};  // Boxes that hold all that each mover can shade.

    /// For lighting points that are given relative to `origin`.
    [[nodiscard]] glsl::ShadowLevels relative_to(glm::vec3 origin) const;
};

/// Brings the sun's maps around each anchor up to date. They are snapped to the world, so that moving one moves no
/// shadow's edge, and nearby anchors share them.
std::vector<Sunlight> cast_sunlight(const FrameContext& context, std::span<const ShadowAnchor> anchors,
                                    DepthMaps& maps);

}  // namespace tessera
