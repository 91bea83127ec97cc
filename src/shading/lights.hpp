#pragma once

#include "shading/lamps.hpp"

namespace tessera {

/// All that shade.glsl needs for one picture, or one face or tile of it.
struct Shading {
    glsl::ShadeParams params{};
    std::uint32_t variant = 0;
    Fingerprint maps;                 // Changes when the sun's maps do, but for the movers in them.
    std::vector<Footprint> changing;  // Where movers shade and lamps shine.
    std::vector<glsl::Lamp> lamps;
    std::vector<Rect> lamp_cells;

    /// Changes when anything does but for `changing`.
    [[nodiscard]] Fingerprint rest() const {
        return Fingerprint::of(params, variant & ~(glsl::shade_lamps | glsl::shade_lamp_shadows), maps);
    }
};

/// A view's sun and lamps, with their shadow maps.
class Lights {
public:
    void update(gpu::Frame& frame, AssetCache& assets, const Shot& shot, std::span<const ShadowAnchor> anchors);

    [[nodiscard]] const Sunlight& sunlight(std::size_t anchor) const { return sunlight_[anchor]; }
    /// For a picture of `size` pixels that shows what lies in `shell`.
    [[nodiscard]] Shading shading(const Shot& shot, std::size_t anchor, const Viewpoint& viewpoint, glm::ivec2 size,
                                  const Shell& shell = {}) const;
    /// The four bindings of shade.glsl, and then `more`.
    [[nodiscard]] std::vector<gpu::Binding> bind(gpu::Frame& frame, const Shot& shot, const Shading& shading,
                                                 std::initializer_list<gpu::Binding> more = {}) const;

private:
    DepthMaps sun_maps_;
    DepthMaps lamp_maps_;
    std::vector<Sunlight> sunlight_;
    std::vector<std::vector<PlacedLamp>> lamps_;
};

}  // namespace tessera
