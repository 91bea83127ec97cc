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
    look.shadow = {.levels = 1, .reach = 15, .follow = false, .bias = 0.149f, .slope_bias = 0.745f, .normal_offset = 0};
    look.texture = {.smooth = false};
    look.outline = {.object = 1.0f / 32, .crease = 1.0f / 32, .sky = false};
    look.posterize = {.warmth = 0.05f};
    look.sky = {.horizon = {0.55, 0.61, 0.7}, .zenith = {0.25, 0.47, 0.815}, .curve = 0.25f, .steps = 0};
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
                   .background = glm::vec3(0)};
    return look;
}

}  // namespace

Result<Settings> look(std::string_view name) {
    return guarded([&] {
        if (lower_case(name) == "default") return Settings{};
        if (lower_case(name) == "classic") return classic();
        fail("there is no look \"{}\"; the looks are default and classic", name);
    });
}

}  // namespace tessera
