// Settings as the shading functions take them.
#pragma once

#include "scene/shot.hpp"
#include "shading/air.shared.h"
#include "shading/color.shared.h"
#include "shading/outline.shared.h"

namespace tessera {

inline glsl::AirParams air_params(const Shot& shot) {
    const Settings::Sky& sky = shot.settings.sky;
    const Settings::Haze& haze = shot.settings.haze;
    return {sky.horizon,
            sky.zenith,
            sky.curve,
            static_cast<float>(sky.steps),
            sky.haze,
            haze.color,
            haze.density / shot.metre,
            haze.start * shot.metre};
}

inline glsl::PosterizeParams posterize_params(const Settings& settings) {
    return {static_cast<float>(settings.posterize.bands), settings.posterize.warmth};
}

inline glsl::OutlineParams outline_params(const Settings& settings) {
    const Settings::Outline& outline = settings.outline;
    return {outline.object, outline.crease, std::cos(glm::radians(outline.crease_angle)), outline.sky ? 1U : 0U};
}

}  // namespace tessera
