#pragma once

#include "sheet/rig.hpp"

namespace tessera::sheet {

/// One of the ways that a sheet looks at its model.
struct Direction {
    std::string name;
    float yaw;                  // Degrees.
    glm::mat3 view_from_world;  // Right, up and towards the viewer, in units.
    glm::vec3 to_sun;
};

/// A sheet's mode and directions, and once it has been fitted, its scale and its cameras.
class Cameras {
public:
    Cameras(const Subject& subject, const SheetOptions& options);

    /// Takes in every pose from every direction.
    [[nodiscard]] SheetExtent measure() const;
    Cameras& fit();

    [[nodiscard]] std::size_t sprite_count() const { return sprite_count_; }

    [[nodiscard]] Settings settings(const Direction& direction, std::optional<Companion> companion) const;
    [[nodiscard]] AnyCamera camera(const Direction& direction, Settings::Mode drawn_in) const;
    [[nodiscard]] glm::ivec2 pixel_of(const Direction& direction, glm::vec3 point) const;

    Settings::Mode mode;
    std::vector<Direction> directions;
    SheetExtent extent;
    glm::ivec2 cell{0};
    glm::ivec2 pivot{0};
    float density = 0;

private:
    /// The pixels from the pivot to either side, to the top and to the bottom.
    [[nodiscard]] glm::ivec3 room_at(float pixels_per_unit) const;
    [[nodiscard]] bool fits(float pixels_per_unit, glm::ivec2 size) const;
    [[nodiscard]] float asked_density(float footprint) const;
    [[nodiscard]] float greatest_density(glm::ivec2 size) const;

    const Subject& subject_;
    const SheetOptions& options_;
    bool squashed_;
    std::size_t sprite_count_ = 0;
};

}  // namespace tessera::sheet
