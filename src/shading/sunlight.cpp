#include "shading/sunlight.hpp"

#include <map>
#include <set>

#include "shading/mesh_draws.hpp"
#include "support/slots.hpp"

namespace tessera {
namespace {

glm::mat3 sun_axes(const Shot& shot) {
    const Settings::Sun& sun = shot.settings.sun;
    const auto turned = static_cast<float>(
        std::fmod(sun.orbit * stepped_time(shot.settings, shot.time).count(), glm::two_pi<double>()));
    return glm::mat3_cast(camera_rotation(glm::radians(sun.azimuth) - turned, glm::radians(sun.elevation)));
}

/// The next of a ladder of sizes, so that a scene can change a little without its maps changing at all.
float round_up_size(float size) { return std::exp2(std::ceil(2 * std::log2(size)) / 2); }

glm::vec3 snapped(glm::vec3 point, float step) { return glm::round(point / step) * step; }

Lighting plan_lighting(const Shot& shot, const ShadowAnchor& anchor) {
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
            shadow.follow ? glm::vec2(snapped(anchor.center * light.sun_axes, step(reach, 8))) : glm::vec2(0);
        const bool last = &level == &light.levels[shadow.levels - 1];
        if (reach > anchor.inner || last) level = {{center, scene_center.z}, reach};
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

/// Stretches a box away from the sun, as far as the scene goes.
Mover with_shadow(const Mover& mover, const glsl::LightParams& light, const glsl::ShadowLevel& level,
                  const Bounds& scene) {
    const glm::vec3 to_sun = light.sun_axes[2];
    const float length = std::min(2 * scene.radius(), (mover.bounds.max.y - scene.min.y) / std::max(to_sun.y, 1e-6f));
    Bounds bounds = mover.bounds;
    bounds.include({bounds.min - to_sun * length, bounds.max - to_sun * length});
    // A point looks for shadow some texels off its surface, and some to either side.
    const float margin = (light.normal_offset + 6) * 2 * level.reach / light.shadow_size;
    bounds = {bounds.min - margin, bounds.max + margin};
    return {Fingerprint::of(mover.state, bounds), bounds};
}

}  // namespace

glsl::LightParams Lighting::relative_to(glm::vec3 origin) const {
    glsl::LightParams moved = params;
    for (glsl::ShadowLevel& level : moved.levels) level.center -= origin * params.sun_axes;
    return moved;
}

std::vector<Lighting> Sunlight::update(gpu::Frame& frame, AssetCache& assets, const Shot& shot,
                                       std::span<const ShadowAnchor> anchors) {
    std::vector<Lighting> lightings;
    std::vector<Fingerprint> wanted;
    for (const ShadowAnchor& anchor : anchors) {
        const glsl::LightParams& light = lightings.emplace_back(plan_lighting(shot, anchor)).params;
        for (const glsl::ShadowLevel& level : light.levels) {
            if (level.reach > 0) wanted.push_back(Fingerprint::of(viewpoint_of(light, level)));
        }
    }

    // Shaders need an image to bind even with shadows off. A larger image starts empty, so a fade's maps have room from
    // the first.
    const Settings::Shadow& settings = shot.settings.shadow;
    const glm::ivec2 size(settings.levels > 0 ? settings.size : 1);
    std::set<std::uint64_t> distinct;
    for (const Fingerprint& place : wanted) distinct.insert(place.value());
    const std::size_t layers =
        std::max({layers_.size(), distinct.size(), static_cast<std::size_t>(std::max(2 * settings.levels, 1))});
    if (frame.device().ensure(maps_,
                              {.size = size, .format = gpu::Format::depth, .layers = static_cast<int>(layers)})) {
        places_.assign(layers, {});
        layers_.assign(layers, {});
    }

    const std::vector<int> slots = assign_slots(places_, wanted);
    std::map<int, Contents> maps;  // By layer.
    std::vector<KeptDrawing::Job> jobs;
    std::size_t index = 0;
    for (Lighting& lighting : lightings) {
        for (glsl::ShadowLevel& level : lighting.params.levels) {
            if (level.reach == 0) continue;
            level.layer = slots[index];
            places_[level.layer] = wanted[index++];
            const Viewpoint viewpoint = viewpoint_of(lighting.params, level);
            const bool first_use = !maps.contains(level.layer);
            if (first_use) maps[level.layer] = contents(shot.scene.parts(), Frustum(viewpoint));
            const Contents& inside = maps.at(level.layer);
            const Detail detail{.error = shot.settings.probe.detail * 2 * level.reach / lighting.params.shadow_size};
            const auto rest = Fingerprint::of(viewpoint, inside.still, detail, shot.settings.texture);
            lighting.shadows.add(rest);
            for (const Mover& mover : inside.movers)
                lighting.moving_shadows.push_back(with_shadow(mover, lighting.params, level, shot.scene.bounds()));
            if (!first_use) continue;
            jobs.push_back({&layers_[level.layer],
                            rest,
                            inside.movers,
                            {.viewpoint = viewpoint, .frustum = Frustum(viewpoint), .detail = detail},
                            {.depth = {maps_, level.layer, glm::vec4(0)}, .area = Rect{.max = size}}});
        }
    }
    drawing_.update(frame, assets, shot, jobs);
    return lightings;
}

}  // namespace tessera
