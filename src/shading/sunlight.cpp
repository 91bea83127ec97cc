#include "shading/sunlight.hpp"

#include "scene/queries.hpp"
#include "shading/mesh_draws.hpp"
#include "support/slots.hpp"

namespace tessera {
namespace {

glm::mat3 sun_axes(const Shot& shot) {
    const Settings::Sun& sun = shot.settings.sun;
    const auto turned = static_cast<float>(std::fmod(sun.orbit * shot.time.count(), glm::two_pi<double>()));
    return glm::mat3_cast(camera_rotation(glm::radians(sun.azimuth) - turned, glm::radians(sun.elevation)));
}

/// The next of a ladder of sizes, so that a scene can change a little without its maps changing at all.
float round_up_size(float size) { return std::exp2(std::ceil(2 * std::log2(size)) / 2); }

glm::vec3 snapped(glm::vec3 point, float step) { return glm::round(point / step) * step; }

Lighting plan_lighting(const Shot& shot, glm::vec3 anchor) {
    const Settings::Shadow& shadow = shot.settings.shadow;
    glsl::LightParams light{.sun_axes = sun_axes(shot),
                            .sun_color = shot.settings.sun.color,
                            .ambient_above = shot.settings.ambient.above,
                            .ambient_below = shot.settings.ambient.below,
                            .shadow_size = static_cast<float>(shadow.size),
                            .bias = shadow.bias * shot.metre,
                            .slope_bias = shadow.slope_bias * shot.metre,
                            .normal_offset = shadow.normal_offset};
    const Bounds& scene = shot.scene.bounds();
    if (scene.radius() == 0) return {light};

    // Maps move in steps of whole texels: about a sixteenth of their width for one that holds the whole scene.
    const auto step = [&](float reach, int parts) {
        return 2 * reach / light.shadow_size * std::floor(light.shadow_size / static_cast<float>(parts));
    };
    const float scene_reach = round_up_size(scene.radius() * 1.1f);
    const glm::vec3 scene_center = snapped(scene.center() * light.sun_axes, step(scene_reach, 16));
    light.depth_per_unit = 0.5f / scene_reach;

    float reach = shadow.reach * shot.metre;
    for (glsl::ShadowLevel& level : std::span(light.levels).first(static_cast<std::size_t>(shadow.levels))) {
        if (shadow.follow && scene_reach < 1.7f * reach) {
            level = {scene_center, scene_reach};
            break;
        }
        const glm::vec2 center =
            shadow.follow ? glm::vec2(snapped(anchor * light.sun_axes, step(reach, 8))) : glm::vec2(0);
        level = {{center, scene_center.z}, reach};
        reach *= shadow.growth;
    }
    return {light};
}

Viewpoint viewpoint_of(const glsl::LightParams& light, const glsl::ShadowLevel& level) {
    const glm::mat3& axes = light.sun_axes;
    return {axes * level.center,
            glm::transpose(glm::mat4(glm::vec4(axes[0] / level.reach, 0), glm::vec4(axes[1] / level.reach, 0),
                                     glm::vec4(axes[2] * light.depth_per_unit, 0.5f), glm::vec4(0, 0, 0, 1)))};
}

}  // namespace

glsl::LightParams Lighting::relative_to(glm::vec3 origin) const {
    glsl::LightParams moved = params;
    for (glsl::ShadowLevel& level : moved.levels) level.center -= origin * params.sun_axes;
    return moved;
}

std::vector<Lighting> Sunlight::update(gpu::Frame& frame, AssetCache& assets, const Shot& shot,
                                       std::span<const glm::vec3> anchors) {
    std::vector<Lighting> lightings;
    for (const glm::vec3 anchor : anchors) lightings.push_back(plan_lighting(shot, anchor));

    std::vector<std::pair<glsl::ShadowLevel*, Viewpoint>> maps;
    std::vector<Fingerprint> wanted;
    for (Lighting& lighting : lightings) {
        for (glsl::ShadowLevel& level : lighting.params.levels) {
            if (level.reach == 0) continue;
            const Viewpoint viewpoint = viewpoint_of(lighting.params, level);
            maps.emplace_back(&level, viewpoint);
            wanted.push_back(
                Fingerprint::of(viewpoint, contents(shot.scene.parts(), Frustum(viewpoint)), shot.settings.texture));
            lighting.shadows.add(wanted.back());
        }
    }

    // Shaders need an image to bind even with shadows off.
    const int size = shot.settings.shadow.levels > 0 ? shot.settings.shadow.size : 1;
    const std::size_t layers = std::max({layers_.size(), wanted.size(), std::size_t{1}});
    if (frame.device().ensure(
            maps_, {.size = glm::ivec2(size), .format = gpu::Format::depth, .layers = static_cast<int>(layers)})) {
        layers_.assign(layers, {});
    }

    const std::vector<int> slots = assign_slots(layers_, wanted);
    std::vector<gpu::DrawPass> passes;
    for (std::size_t index = 0; const auto& [level, viewpoint] : maps) {
        level->layer = slots[index];
        if (layers_[static_cast<std::size_t>(level->layer)].update(wanted[index++])) {
            passes.push_back({.depth = {maps_, level->layer, glm::vec4(0)},
                              .draws = mesh_draws(frame, assets, shot, {viewpoint, Frustum(viewpoint)})});
        }
    }
    frame.run(passes);
    return lightings;
}

}  // namespace tessera
