#include "shading/sunlight.hpp"

#include "shading/daylight.hpp"

namespace tessera {
namespace {

glsl::SunParams sun_params(const FrameContext& context) {
    const FrameInputs& inputs = context.inputs;
    const Settings::Shadow& shadow = inputs.settings.shadow;
    const Daylight daylight(inputs);
    const float radius = inputs.scene.items.bounds.radius();
    // Rounding a far vertex of a large triangle, in a probe's face, moves all of the triangle by up to this.
    const float tilt = inputs.parallel ? 0
                                       : context.device().quirks().vertex_rounding * radius * 2 /
                                             static_cast<float>(inputs.settings.probe.size);
    return {.axes = daylight.light_axes,
            .color = daylight.colors.sun,
            .ambient_above = daylight.colors.ambient_above,
            .ambient_below = daylight.colors.ambient_below,
            .shadow_size = static_cast<float>(shadow.size),
            .depth_per_unit = radius > 0 ? 0.5f / round_up_size(radius * 1.1f) : 0,
            .bias = shadow.bias * inputs.metre + tilt,
            .slope_bias = shadow.slope_bias * inputs.metre + tilt,
            .normal_offset = shadow.normal_offset};
}

/// In sun space, round the part of the scene that is in sight.
Bounds sighted(const ShadowAnchor& anchor, const Bounds& scene, const glm::mat3& sun_axes) {
    const Bounds whole = transformed(scene, glm::transpose(sun_axes));
    glm::vec3 half(0);
    for (const glm::vec3 edge : anchor.half_edges) half += glm::abs(edge * sun_axes);
    const glm::vec3 center = anchor.center * sun_axes;
    return {glm::max(whole.min, center - half), glm::min(whole.max, center + half)};
}

glsl::ShadowLevels place_maps(const FrameInputs& inputs, const glsl::SunParams& sun, const ShadowAnchor& anchor) {
    const Settings::Shadow& shadow = inputs.settings.shadow;
    glsl::ShadowLevels levels{};
    if (sun.depth_per_unit == 0 || !inputs.has_shadows) return levels;

    // Maps move in steps of whole texels: about a sixteenth of their width for one that holds the whole scene.
    const auto step = [&](float reach, int steps) {
        return 2 * reach / sun.shadow_size * std::floor(sun.shadow_size / static_cast<float>(steps));
    };
    const float scene_reach = 0.5f / sun.depth_per_unit;
    const glm::vec3 scene_center = snapped(inputs.scene.items.bounds.center() * sun.axes, step(scene_reach, 16));
    std::span<glsl::ShadowLevel> free(levels.each);
    if (anchor.texel > 0 && shadow.follow) {
        constexpr float usable = 0.95f;  // The rest is for the filter's taps.
        const float reach = anchor.texel * sun.shadow_size / 2;
        const Bounds seen = sighted(anchor, inputs.scene.items.bounds, sun.axes);
        const auto holds = [&](glm::vec2 center) {
            const glm::vec2 farthest = glm::abs(glm::vec2(seen.center()) - center) + glm::vec2(seen.half_size());
            return std::max(farthest.x, farthest.y) < usable * reach;
        };
        const glm::vec2 center = holds({0, 0}) ? glm::vec3(0) : snapped(seen.center(), step(reach, 16));
        free[0] = {{center, scene_center.z}, reach};
        if (holds(center)) return levels;
        free = free.subspan(1);
    }
    const auto used = free.first(anchor.reach > 0 ? 1 : static_cast<std::size_t>(shadow.levels));
    float reach = anchor.reach > 0 ? anchor.reach : shadow.reach * inputs.metre;
    for (glsl::ShadowLevel& level : used) {
        if (shadow.follow && scene_reach < 1.7f * reach) {
            level = {scene_center, scene_reach};
            break;
        }
        const glm::vec2 center =
            shadow.follow ? glm::vec2(snapped(anchor.center * sun.axes, step(reach, 8))) : glm::vec2(0);
        if (reach > anchor.inner || &level == &used.back()) level = {{center, scene_center.z}, reach};
        reach *= shadow.growth;
    }
    return levels;
}

Viewpoint viewpoint_of(const glsl::SunParams& sun, const glsl::ShadowLevel& level) {
    const glm::mat3& axes = sun.axes;
    return {axes * level.center,
            glm::transpose(glm::mat4(glm::vec4(axes[0] / level.reach, 0), glm::vec4(axes[1] / level.reach, 0),
                                     glm::vec4(axes[2] * sun.depth_per_unit, 0.5f), glm::vec4(0, 0, 0, 1)))};
}

/// Stretches a box away from the sun, as far as the scene goes.
ChangingBox with_shadow(const ChangingBox& mover, const glsl::SunParams& sun, const glsl::ShadowLevel& level,
                        const Bounds& scene) {
    const glm::vec3 to_sun = sun.axes[2];
    const float length = std::min(2 * scene.radius(), (mover.bounds.max.y - scene.min.y) / std::max(to_sun.y, 1e-6f));
    Bounds bounds = mover.bounds;
    bounds.include({bounds.min - to_sun * length, bounds.max - to_sun * length});
    // A point looks for shadow some texels off its surface, and some to either side.
    const float margin = (sun.normal_offset + 6) * 2 * level.reach / sun.shadow_size;
    bounds = {bounds.min - margin, bounds.max + margin};
    return {Fingerprint::of(mover.state, bounds), bounds};
}

}  // namespace

ShadowAnchor anchor_in_sight(const Viewpoint& viewpoint, const Bounds& scene) {
    if (scene.radius() == 0) return {.reach = 1};
    const glm::mat3 from_clip = glm::inverse(glm::dmat3(viewpoint.clip_from_relative));
    const glm::vec3 middle = viewpoint.origin - from_clip * glm::vec3(viewpoint.clip_from_relative[3]);
    const glm::vec3 sight = glm::normalize(from_clip[2]);
    // Seen from above, what is in sight lies between the scene's top and its bottom. Seen level, it may lie anywhere.
    const bool steep = std::abs(sight.y) > 0.2f;
    const glm::vec3 to_center = scene.center() - middle;
    const float along = steep ? to_center.y / sight.y : glm::dot(to_center, sight);
    const float depth =
        steep ? (scene.half_size().y + std::abs(from_clip[0].y) + std::abs(from_clip[1].y)) / std::abs(sight.y)
              : scene.radius();
    const float reach = glm::length(glm::vec3(glm::length(from_clip[0]), glm::length(from_clip[1]), depth));
    const auto along_ground = [&](glm::vec3 step) { return steep ? step - sight * (step.y / sight.y) : step; };
    return {.center = middle + sight * along,
            .reach = round_up_size(1.2f * reach),
            .half_edges = {along_ground(from_clip[0]), along_ground(from_clip[1]),
                           sight * (steep ? scene.half_size().y / std::abs(sight.y) : depth)}};
}

glsl::ShadowLevels Sunlight::relative_to(glm::vec3 origin) const {
    glsl::ShadowLevels moved = shadows;
    for (glsl::ShadowLevel& level : moved.each) level.center -= origin * params.axes;
    return moved;
}

std::vector<Sunlight> cast_sunlight(const FrameContext& context, std::span<const ShadowAnchor> anchors,
                                    DepthMaps& maps) {
    const FrameInputs& inputs = context.inputs;
    const glsl::SunParams sun = sun_params(context);
    std::vector<Sunlight> all(anchors.size(), {sun});
    std::vector<std::pair<Sunlight*, glsl::ShadowLevel*>> users;
    std::vector<DepthMaps::Request> requests;
    for (std::size_t index = 0; index < anchors.size(); ++index) {
        all[index].shadows = place_maps(inputs, sun, anchors[index]);
        for (glsl::ShadowLevel& level : all[index].shadows.each) {
            if (level.reach == 0) continue;
            users.emplace_back(&all[index], &level);
            requests.push_back({viewpoint_of(sun, level),
                                {.error = inputs.settings.probe.detail * 2 * level.reach / sun.shadow_size}});
        }
    }
    // A camera whose texels are fixed makes quarter turns, and soon comes back to the same maps.
    constexpr int turns = 4;
    const Settings::Shadow& settings = inputs.settings.shadow;
    const int room = anchors[0].texel > 0 ? turns * static_cast<int>(requests.size()) : 0;
    for (auto user = users.begin(); const DepthMaps::Map& map : maps.update(context, requests, settings.size, room)) {
        const auto [sunlight, level] = *user++;
        level->layer = map.layer;
        sunlight->maps.add(map.rest);
        for (const ChangingBox& mover : map.casters.changing)
            sunlight->moving_shadows.push_back(with_shadow(mover, sun, *level, inputs.scene.items.bounds));
    }
    return all;
}

}  // namespace tessera
