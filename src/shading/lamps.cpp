#include "shading/lamps.hpp"

#include "shading/directions.shared.h"

namespace tessera {
namespace {

/// A lamp with no range of its own ends where it gives this much.
constexpr float dimmest = 1.0f / 100;

/// Its near clip distance is set if it asks for shadows.
std::optional<PlacedLamp> place(const PlacedLight& placed, float strength, float scale) {
    Light light = placed.light;
    light.intensity *= scale * scale;
    light.range *= scale;
    light.radius *= scale;
    const float brightest = std::max({light.color.r, light.color.g, light.color.b});
    const float intensity = light.intensity * brightest * strength;
    const glm::vec3 axis = -glm::normalize(glm::vec3(placed.world_from_node[2]));
    if (light.kind == Light::Kind::directional || intensity <= 0 || !is_finite(axis)) return std::nullopt;

    const glm::vec3 position(placed.world_from_node[3]);
    const float range = std::min(light.range > 0 ? light.range : 1e18f, std::sqrt(intensity / dimmest));
    glsl::Lamp lamp{position,
                    range,
                    light.color / brightest,
                    intensity,
                    {0, 0, 0, 1},
                    {},
                    light.shadows ? std::max(light.radius, range / 100) : 0};
    if (light.kind == Light::Kind::spot) {
        const float outer = std::cos(light.outer_cone);
        lamp.cone = glm::vec4(axis, -outer) / std::max(std::cos(light.inner_cone) - outer, 1e-3f);
    }
    return PlacedLamp{lamp, {{}, {position - range, position + range}}};
}

/// The `count` nearest lamps that ask for shadows have them whole. Up to as many again have shadows that fade with
/// distance, and are gone before those lamps lose their maps. So no shadow pops as `center` travels.
void ration_shadows(std::vector<PlacedLamp>& lamps, glm::vec3 center, std::size_t count) {
    std::vector<glsl::Lamp*> asking;
    for (PlacedLamp& placed : lamps) {
        if (placed.lamp.near_clip > 0) asking.push_back(&placed.lamp);
    }
    const auto distance_of = [&](const glsl::Lamp* lamp) { return glm::distance(lamp->position, center); };
    std::ranges::stable_sort(asking, {}, distance_of);

    constexpr float fade_length = 0.3f;  // As a share of the lamp's range and of the distance at which the fade starts.
    constexpr float fade_steps = 16;     // Each relights all that the lamp reaches.
    for (std::size_t rank = 0; rank < asking.size(); ++rank) {
        glsl::Lamp& lamp = *asking[rank];
        lamp.shadow = rank < count ? 1 : 0;
        if (rank >= count && rank < 2 * count) {
            const float start = distance_of(asking[count - 1]);
            float end = start + fade_length * (start + lamp.range);
            if (asking.size() > 2 * count) end = std::min(end, distance_of(asking[2 * count]));
            if (distance_of(&lamp) < end)
                lamp.shadow = std::round((end - distance_of(&lamp)) / (end - start) * fade_steps) / fade_steps;
        }
        if (lamp.shadow == 0) lamp.near_clip = 0;
    }
}

}  // namespace

std::vector<PlacedLamp> place_lamps(const FrameContext& context, glm::vec3 center, DepthMaps& maps) {
    const FrameInputs& inputs = context.inputs;
    const Settings::Lights& settings = inputs.settings.lights;
    std::vector<PlacedLamp> lamps;
    for (const auto& [index, light] : inputs.scene.placed.lights) {
        if (const auto lamp = place(light, settings.strength, inputs.scene.scale); lamp && inputs.has_lamps)
            lamps.push_back(*lamp);
    }

    ration_shadows(lamps, center, inputs.has_shadows ? static_cast<std::size_t>(settings.shadows) : 0);
    std::vector<PlacedLamp*> casters;
    std::vector<DepthMaps::Request> requests;
    for (PlacedLamp& placed : lamps) {
        const glsl::Lamp& lamp = placed.lamp;
        placed.reach.state = Fingerprint::of(lamp);
        if (lamp.near_clip == 0) continue;
        casters.push_back(&placed);
        for (int face = 0; face < glsl::face_count; ++face) {
            requests.push_back(
                {perspective(lamp.position, glsl::face_axes(face), glm::vec2(1), lamp.near_clip),
                 {.center = lamp.position,
                  .error_per_unit = inputs.settings.probe.detail * 2 / static_cast<float>(settings.shadow_size)},
                 {.outer_center = lamp.position, .outer = lamp.range}});
        }
    }
    for (int index = 0; const DepthMaps::Map& map : maps.update(context, requests, settings.shadow_size, 0)) {
        PlacedLamp& placed = *casters[index / glsl::face_count];
        const int face = index++ % glsl::face_count;
        placed.lamp.layers = glsl::with_layer(placed.lamp.layers, face, map.layer);
        placed.reach.state.add(map.rest);
        for (const ChangingBox& mover : map.casters.changing) placed.reach.state.add(mover.state);
    }
    return lamps;
}

}  // namespace tessera
