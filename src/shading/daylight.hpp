#pragma once

#include "shading/air.shared.h"
#include "snapshot/frame_inputs.hpp"

namespace tessera {

/// The colours that change with the hour. All are linear RGB.
struct DayColors {
    glm::vec3 sun;  // Or the moon, at night.
    glm::vec3 ambient_above;
    glm::vec3 ambient_below;
    glm::vec3 horizon;
    glm::vec3 zenith;
    glm::vec3 haze;
    glm::vec3 clouds;
};

/// The sun, the moon and the air at a frame's time.
struct Daylight {
    explicit Daylight(const FrameInputs& inputs);

    DayColors colors;
    glm::vec3 to_sun;
    glm::mat3 light_axes;  // Z points to whichever of the sun and the moon lights the scene.
    float night = 0;       // From 0 to 1.
    float noon = 1;        // Likewise: how far the colours are those of the settings.
};

glsl::HazeParams haze_params(const FrameInputs& inputs);
/// For points relative to `origin`, seen along `forward`. It is clear unless there is a backdrop.
glsl::ParallelHaze parallel_haze(const FrameInputs& inputs, glm::vec3 origin, glm::vec3 forward);

glsl::SkyParams sky_params(const FrameInputs& inputs, const glm::mat3& ray_from_pixel);
std::uint32_t sky_variant(const Settings& settings);

/// A flat background at this hour, display-encoded; clear if the output is to be transparent.
glm::vec4 flat_background(const FrameInputs& inputs, glm::vec3 at_noon, float gamma);

}  // namespace tessera
