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

/// What a view keeps of its lights between frames.
struct ShadowMaps {
    DepthMaps sun;
    DepthMaps lamps;
};

/// One frame's sun and lamps.
class Lights {
public:
    static constexpr const char* name = "sun.shadows";

    /// Brings the shadow maps round each anchor up to date.
    Lights(const FrameContext& context, std::span<const ShadowAnchor> anchors, ShadowMaps& maps);

    [[nodiscard]] const Sunlight& sunlight(std::size_t anchor) const { return sunlight_[anchor]; }
    /// For a picture of `size` pixels that shows what lies in `shell`.
    [[nodiscard]] Shading shading(const FrameInputs& inputs, std::size_t anchor, const Viewpoint& viewpoint,
                                  glm::ivec2 size, const Shell& shell = {}) const;
    /// The four bindings of shade.glsl, and then `more`.
    [[nodiscard]] std::vector<gpu::Binding> bind(const FrameContext& context, const Shading& shading,
                                                 std::initializer_list<gpu::Binding> more = {}) const;

private:
    std::vector<Sunlight> sunlight_;
    std::vector<PlacedLamp> lamps_;
    gpu::ImageRef sun_maps_;
    gpu::ImageRef lamp_maps_;
};

}  // namespace tessera
