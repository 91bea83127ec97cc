#include "shading/daylight.hpp"

#include "look/colors.hpp"

namespace tessera {
namespace {

struct Key {
    float height;                         // The sine of the sun's phase: 1 at noon, 0 at 6 and 18.
    std::array<std::uint32_t, 7> colors;  // In sRGB, as DayColors has them.
};

// The light changes from the sun to the moon at the key where it is black.
constexpr float moonrise = -0.08f;
constexpr float full_day = 0.62f;
constexpr std::array<Key, 4> keys{{
    {-0.3f, {0x7488b3, 0x515c91, 0x3c4068, 0x26305c, 0x0b0e2a, 0x1e264c, 0x39426b}},
    {moonrise, {0x000000, 0x6f679b, 0x51456f, 0xb9688a, 0x262c68, 0x64568a, 0x99678f}},
    {0.06f, {0xff9752, 0x9986ad, 0x7d6682, 0xffa86e, 0x5560ad, 0xc9919b, 0xffb895}},
    {0.28f, {0xffcd8c, 0xa9a8c6, 0x94858f, 0xfbe3b0, 0x3f8ae0, 0xd9c9c2, 0xfff0d6}},
}};

DayColors colors_of(const Key& key) {
    const auto at = [&](std::size_t index) { return to_linear(from_hex(key.colors[index])); };
    return {at(0), at(1), at(2), at(3), at(4), at(5), at(6)};
}

DayColors blended(const DayColors& a, const DayColors& b, float share) {
    DayColors mixed{};
    for (const auto member : {&DayColors::sun, &DayColors::ambient_above, &DayColors::ambient_below,
                              &DayColors::horizon, &DayColors::zenith, &DayColors::haze, &DayColors::clouds})
        mixed.*member = glm::mix(a.*member, b.*member, share);
    return mixed;
}

DayColors colors_at(float height, const DayColors& noon) {
    DayColors colors = colors_of(keys[0]);
    for (std::size_t index = 1; index < keys.size(); ++index)
        colors = blended(colors, colors_of(keys[index]),
                         glm::smoothstep(keys[index - 1].height, keys[index].height, height));
    return blended(colors, noon, glm::smoothstep(keys.back().height, full_day, height));
}

glm::mat3 axes_towards(const FrameInputs& inputs, float azimuth, float elevation) {
    if (inputs.sun_mirror) azimuth = *inputs.sun_mirror - azimuth;
    return glm::mat3_cast(camera_rotation(azimuth, elevation));
}

void take_scene_sun(Daylight& daylight, const FrameInputs& inputs) {
    for (const auto& [index, placed] : inputs.scene.placed.lights) {
        const glm::vec3 back(placed.world_from_node[2]);
        if (placed.light.kind != Light::Kind::directional || !(glm::length(back) > 0)) continue;
        daylight.light_axes = glm::mat3_cast(look_at(back, glm::vec3(0)).rotation);
        daylight.to_sun = daylight.light_axes[2];
        daylight.colors.sun = placed.light.color * std::min(placed.light.intensity * inputs.settings.lights.strength,
                                                            inputs.settings.lights.limit);
        return;
    }
}

}  // namespace

Daylight::Daylight(const FrameInputs& inputs) {
    const Settings& settings = inputs.settings;
    const double time = stepped_time(settings, inputs.time).count();
    const float azimuth = glm::radians(settings.sun.azimuth) -
                          static_cast<float>(std::fmod(settings.sun.orbit * time, glm::two_pi<double>()));
    const float peak = glm::radians(settings.sun.elevation);
    colors = {settings.sun.color,  settings.ambient.above, settings.ambient.below,  settings.sky.horizon,
              settings.sky.zenith, settings.haze.color,    settings.sky.cloud_color};
    light_axes = axes_towards(inputs, azimuth, peak);
    to_sun = light_axes[2];
    if (!settings.day.cycle) {
        if (settings.lights.strength > 0) take_scene_sun(*this, inputs);
        return;
    }

    double passed = settings.day.speed * time;
    if (settings.day.step > 0) passed = std::floor(passed / settings.day.step) * settings.day.step;
    const auto past_noon = static_cast<float>(std::fmod(settings.day.hour + passed - 12, 24) * glm::pi<double>() / 12);
    const float height = std::cos(past_noon);
    colors = colors_at(height, colors);
    night = 1 - glm::smoothstep(keys[0].height, 0.0f, height);
    noon = glm::smoothstep(keys[2].height, full_day, height);
    to_sun = axes_towards(inputs, azimuth - past_noon, peak * height)[2];
    // From any lower, light would only graze the ground, and shadows would have no end.
    const float lowest = glm::radians(12.0f);
    light_axes = axes_towards(inputs, azimuth - past_noon + (height < moonrise ? glm::pi<float>() : 0),
                              std::max(peak * std::abs(height), lowest));
}

glsl::HazeParams haze_params(const FrameInputs& inputs) {
    const Settings::Haze& haze = inputs.settings.haze;
    return {Daylight(inputs).colors.haze, haze.density / inputs.metre, haze.start * inputs.metre};
}

glsl::ParallelHaze parallel_haze(const FrameInputs& inputs, glm::vec3 origin, glm::vec3 forward) {
    const Bounds& bounds = inputs.scene.items.bounds;
    if (!inputs.settings.sky.backdrop || bounds.radius() == 0) return {};
    // The haze starts in the middle of the scene, which counts as this many metres in radius.
    constexpr float radius_in_metres = 40;
    const float size = round_up_size(bounds.radius());
    return {{Daylight(inputs).colors.haze, inputs.settings.haze.density * radius_in_metres / size, 0},
            {forward, glm::dot(forward, origin - snapped(bounds.center(), size / 4))}};
}

glsl::SkyParams sky_params(const FrameInputs& inputs, const glm::mat3& ray_from_pixel) {
    const Settings& settings = inputs.settings;
    const Settings::Sky& sky = settings.sky;
    const Daylight daylight(inputs);
    const DayColors& colors = daylight.colors;
    return {.ray_from_pixel = ray_from_pixel,
            .horizon = colors.horizon,
            .zenith = colors.zenith,
            .curve = sky.curve,
            .steps = static_cast<float>(sky.steps),
            .horizon_haze = sky.haze,
            .haze_color = colors.haze,
            .posterize = {static_cast<float>(settings.posterize.bands), settings.posterize.warmth},
            .cover = sky.clouds,
            .drift = static_cast<float>(sky.wind * stepped_time(settings, inputs.time).count()) + 0.0f,
            .cloud_light = colors.clouds,
            .cloud_shade = 0.42f * colors.clouds + 0.3f * colors.zenith + 0.12f * colors.horizon,
            .stars = sky.stars * daylight.night,
            .disc = glm::radians(sky.disc),
            .sun_color = glm::mix(glm::vec3(1, 0.6, 0.25), glm::vec3(1, 0.95, 0.75), daylight.noon),
            .moon = daylight.night,
            .to_sun = daylight.to_sun};
}

std::uint32_t sky_variant(const Settings& settings) {
    const Settings::Sky& sky = settings.sky;
    return (sky.clouds > 0 ? glsl::sky_clouds : 0) |
           (sky.disc > 0 || (sky.stars > 0 && settings.day.cycle) ? glsl::sky_lights : 0);
}

glm::vec4 flat_background(const FrameInputs& inputs, glm::vec3 at_noon, float gamma) {
    if (inputs.settings.output.transparent) return glm::vec4(0);
    const Daylight daylight(inputs);
    const glm::vec3 color = glm::mix(daylight.colors.haze, at_noon, daylight.noon);
    return glm::round(glm::vec4(glsl::display_from_linear(color, gamma), 1) * 255.0f) / 255.0f;
}

}  // namespace tessera
