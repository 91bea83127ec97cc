#include "shading/lights.hpp"

#include "tessera/limits.hpp"

namespace tessera {
namespace {

template <class Rule>
glsl::LineStyle line_style(Rule rule, glm::vec3 ink, float amount) {
    if (rule == Rule::ink) return {glm::sqrt(ink), 1, 0};
    return {glm::sqrt(ink), rule == Rule::tint ? 0.5f : 0.0f, -amount};
}

glsl::StyleParams style_params(const FrameInputs& inputs) {
    const Settings& settings = inputs.settings;
    const Settings::Outline& outline = settings.outline;
    const bool outside = outline.outside && inputs.parallel;
    const float hue = glm::radians(settings.shadow.hue);
    return {.posterize = {static_cast<float>(settings.posterize.bands), settings.posterize.warmth},
            .outer = line_style(outline.outer, outline.outer_color, outline.object * (outside ? 2.0f : 1.0f)),
            .inner = line_style(outline.inner, outline.inner_color, outline.object),
            .crease = line_style(outline.creases, outline.crease_color, outline.crease),
            .shade_hue = settings.shadow.hue_shift * glm::vec2(std::cos(hue), std::sin(hue)),
            .occlusion = settings.occlusion.strength,
            .sun_steps = static_cast<float>(settings.sun.steps),
            .hard_shadows = settings.shadow.hard ? 1U : 0U,
            .lamp_steps = static_cast<float>(settings.lights.steps),
            .lamp_limit = settings.lights.limit,
            .lamp_shadow_size = static_cast<float>(settings.lights.shadow_size),
            .gamma = settings.output.gamma};
}

struct SeenLamp {
    const PlacedLamp* placed;
    Footprint footprint;
};

/// If there are too many, the farthest are left out.
std::vector<SeenLamp> lamps_in_sight(std::span<const PlacedLamp> lamps, const Viewpoint& viewpoint, glm::ivec2 size,
                                     const Shell& shell) {
    std::vector<SeenLamp> seen;
    for (const PlacedLamp& placed : lamps) {
        if (!shell.reaches(placed.reach.bounds)) continue;
        for (const Footprint& footprint : footprints({&placed.reach, 1}, viewpoint, size, 2))
            seen.push_back({&placed, footprint});
    }
    if (std::ssize(seen) > glsl::most_lamps) {
        std::ranges::stable_sort(seen, {}, [&](const SeenLamp& lamp) {
            return glm::distance(lamp.placed->lamp.position, viewpoint.origin);
        });
        seen.resize(glsl::most_lamps);
    }
    return seen;
}

}  // namespace

Lights::Lights(const FrameContext& context, std::span<const ShadowAnchor> anchors, ShadowMaps& maps)
    : sunlight_(cast_sunlight(context, anchors, maps.sun)),
      lamps_(place_lamps(context, context.inputs.parallel ? anchors[0].center : context.inputs.camera.position,
                         maps.lamps)),
      sun_maps_(maps.sun.image()),
      lamp_maps_(maps.lamps.image()) {}

Shading Lights::shading(const FrameInputs& inputs, std::size_t anchor, const Viewpoint& viewpoint, glm::ivec2 size,
                        const Shell& shell) const {
    const Sunlight& sun = sunlight_[anchor];
    std::vector<ChangingBox> shadows;
    std::ranges::copy_if(sun.moving_shadows, std::back_inserter(shadows),
                         [&](const ChangingBox& shadow) { return shell.reaches(shadow.bounds); });
    Shading shading{.params = {sun.params, sun.relative_to(viewpoint.origin), style_params(inputs),
                               glm::vec2(glsl::lamp_cells) / glm::vec2(size)},
                    .variant = static_cast<std::uint32_t>(inputs.settings.shadow.filter) |
                               (inputs.scene.items.has_ramps ? glsl::shade_ramps : 0),
                    .maps = sun.maps,
                    .changing = footprints(shadows, viewpoint, size, 2)};
    const glsl::StyleParams& style = shading.params.style;
    if (style.outer.share + style.inner.share + style.crease.share > 0) shading.variant |= glsl::shade_ink;
    if (!inputs.scene.placed.sprites.empty()) shading.variant |= glsl::shade_sprites;
    if (inputs.settings.shadow.levels > 2) shading.variant |= glsl::shade_four_levels;
    for (const auto& [placed, footprint] : lamps_in_sight(lamps_, viewpoint, size, shell)) {
        shading.lamps.emplace_back(placed->lamp).position -= viewpoint.origin;
        shading.changing.push_back(footprint);
        const Rect cells{footprint.pixels.min * glsl::lamp_cells / size,
                         footprint.pixels.max * glsl::lamp_cells / size + 1};
        shading.lamp_cells.push_back(cells.clipped({.max = glm::ivec2(glsl::lamp_cells)}));
    }
    // The same for every picture of the scene, so that no shader has to be compiled when a lamp comes into sight.
    for (const PlacedLamp& placed : lamps_)
        shading.variant |= glsl::shade_lamps | (placed.lamp.near_clip > 0 ? glsl::shade_lamp_shadows : 0);
    return shading;
}

std::vector<gpu::Binding> Lights::bind(const FrameContext& context, const Shading& shading,
                                       std::initializer_list<gpu::Binding> more) const {
    static_assert(limits::ramp_colors <= glsl::ramp_room && sizeof(glsl::ShadeTables) <= 16384);
    glsl::ShadeTables tables{};
    std::ranges::copy(shading.lamps, tables.lamps);
    for (int index = 0; const Rect& cells : shading.lamp_cells) {
        for (int y = cells.min.y; y < cells.max.y; ++y) {
            for (int x = cells.min.x; x < cells.max.x; ++x)
                tables.cells[y * glsl::lamp_cells + x][index / 32] |= 1U << index % 32;
        }
        ++index;
    }
    for (const auto& entry : context.inputs.scene.items.ramps) {
        const std::shared_ptr<const NumberedRamp> ramp = entry.lock();
        if (!ramp) continue;
        const auto length = static_cast<std::uint32_t>(ramp->colors.size());
        for (int at = ramp->number * glsl::ramp_room; const Pixel color : ramp->colors) {
            tables.ramps[at / 4][at % 4] = color.r | color.g << 8 | color.b << 16 | length << 24;
            ++at;
        }
    }
    std::vector bindings{context.frame.uniforms(shading.params), context.frame.uniforms(tables),
                         gpu::sampled(sun_maps_), gpu::sampled(lamp_maps_)};
    bindings.insert(bindings.end(), more);
    return bindings;
}

}  // namespace tessera
