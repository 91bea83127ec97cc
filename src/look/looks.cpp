#include <fmt/format.h>

#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/settings.hpp"

namespace tessera {
namespace {

/// The values of Ebert's "Texel Splatting" (2026) as the `pixel` renderer has them, and Irreden Engine's trixels.
Settings classic() {
    Settings look;
    look.output = {.whole_scale = false, .gamma = 2.2f};
    look.sun = {.azimuth = 53.5f, .elevation = 51.566f, .color = {1, 0.95, 0.9}};
    look.ambient = {.above = {0.15, 0.15, 0.2}, .below = {0.15, 0.15, 0.2}};
    look.shadow = {.levels = 1,
                   .size = 2048,
                   .reach = 15,
                   .growth = 8,
                   .follow = false,
                   .bias = 0.149f,
                   .slope_bias = 0.745f,
                   .normal_offset = 0,
                   .hard = false,
                   .two_sided = false,
                   .hue_shift = 0};
    look.lights = {.strength = 0};
    look.occlusion = {.strength = 0};
    look.glass = {.blend = false};
    look.texture = {.smooth = false};
    look.outline = {.object = 1.0f / 32, .crease = 1.0f / 32, .sky = false, .flush = true};
    look.posterize = {.warmth = 0.05f};
    look.sky = {.horizon = {0.55, 0.61, 0.7},
                .zenith = {0.25, 0.47, 0.815},
                .curve = 0.25f,
                .steps = 0,
                .clouds = 0,
                .disc = 0};
    look.haze = {.color = {0.5, 0.56, 0.66}, .density = 0.005f, .start = 0};
    look.fill = {.stable = false};
    look.fade = {.duration = 0.5f, .teleport = 0, .by_texel = false};
    look.probe = {.levels = 1,
                  .hysteresis = 0,
                  .clearance = 0,
                  .detail = 0,
                  .near_clip = 0.1f,
                  .far_clip = 200,
                  .face_subject = false};
    look.edge = {.rule = Settings::Edge::Rule::distance};
    look.splat = {.merge = 0, .widen = 0.5f, .widen_ramp = 0, .overlap = 0.075f, .grazing = 0.192f};
    look.eye = {.quads = true};
    look.trixel = {.top = glm::vec3(1.25),
                   .right = glm::vec3(1),
                   .left = glm::vec3(0.75),
                   .glow = false,
                   .background = glm::vec3(0),
                   .shadows = false,
                   .occlusion = false,
                   .lights = false};
    return look;
}

/// The default, with these settings changed.
Settings changed(std::string_view assignments) {
    Settings look;
    for (const std::string_view assignment : split(assignments, " ")) unwrap(apply_setting(look, assignment));
    return look;
}

// clang-format off
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> looks{{
    {"unlit",
     "sun.color=0,0,0 ambient.above=1,1,1 ambient.below=1,1,1 shadow.levels=0 shadow.hue_shift=0 lights.strength=0 "
     "occlusion.strength=0 outline.outer=off outline.inner=off outline.creases=off posterize.bands=0 "
     "posterize.warmth=0 haze.density=0 texture.smooth=false texture.mipmaps=false "
     "trixel.top=1,1,1 trixel.right=1,1,1 trixel.left=1,1,1"},
    {"comic",
     "sun.steps=1 sun.color=0.62,0.58,0.46 ambient.above=0.46,0.48,0.62 ambient.below=0.46,0.48,0.62 "
     "shadow.hue_shift=0.03 occlusion.strength=0 lights.steps=3 posterize.bands=12 outline.outer=ink outline.inner=ink "
     "outline.gap=6 outline.crease=0.08 sky.steps=5 sky.horizon=#b5ecf5 sky.zenith=#3d9bf0 sky.flat=#fbe8b0 "
     "trixel.background=#fbe8b0 trixel.outlines=true"},
    {"sunset",
     "day.cycle=true day.hour=17.3 sun.azimuth=60 sky.backdrop=true sky.clouds=0.45 shadow.hue_shift=0.03 "
     "haze.start=12 haze.density=0.003 bloom.strength=0.25 bloom.threshold=0.9 shafts.strength=0.9"},
    {"moonlight",
     "day.cycle=true day.hour=22 sun.azimuth=-30 sky.backdrop=true sky.clouds=0.3 shadow.hue=265 outline.object=0.07 "
     "haze.density=0.002 bloom.strength=1 bloom.threshold=0.55"},
    {"retro",
     "palette.colors=meadow32 palette.dither=0.45 posterize.bands=0 sun.steps=3 outline.outer=ink outline.inner=tint "
     "outline.gap=8 probe.size=320 sky.steps=0 sky.flat=#7dbbe8 trixel.background=#7dbbe8 trixel.outlines=true"},
    {"handheld",
     "palette.colors=moss4 palette.dither=0.5 posterize.bands=0 sun.color=1.1,1.1,1 ambient.above=0.6,0.6,0.6 "
     "ambient.below=0.5,0.5,0.5 shadow.hue_shift=0 outline.outer=ink outline.inner=tint outline.gap=8 probe.size=256 "
     "sky.horizon=#e2ecb4 sky.zenith=#b0c680 sky.steps=0 sky.flat=#e2ecb4 haze.color=#e2ecb4 trixel.background=#e2ecb4 "
     "trixel.outlines=true"},
}};
// clang-format on

}  // namespace

std::vector<std::string> look_names() {
    std::vector<std::string> names{"default", "classic"};
    for (const auto& [name, assignments] : looks) names.emplace_back(name);
    return names;
}

Result<Settings> look(std::string_view name) {
    return guarded([&] {
        const std::string wanted = lower_case(name);
        if (wanted == "default") return Settings{};
        if (wanted == "classic") return classic();
        for (const auto& [known, assignments] : looks) {
            if (known == wanted) return changed(assignments);
        }
        fail("there is no look \"{}\"; the nearest is {}, of {}", name, nearest_name(look_names(), wanted),
             fmt::join(look_names(), ", "));
    });
}

}  // namespace tessera
