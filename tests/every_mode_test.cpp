// Lamps' shadows, glass and custom shapes, which every mode must get right with no options.
#include "modes.hpp"

namespace tessera::test {
namespace {

using WithNoOptions = EveryMode;

TEST_P(WithNoOptions, ALampsShadowFadesAsTheCameraTravels) {
    block({-1, 0, -1}, {1, 3, 1});
    const Light lamp{.intensity = 60, .range = 14};
    unwrap(scene.add_node({.transform = {{-4, 5, 0}}, .light = lamp}));
    // It is too faint to show, and takes the one whole shadow as the camera comes near.
    unwrap(scene.add_node({.transform = {{9, 5, 0}}, .light = Light{.intensity = 0.01f, .range = 1}}));
    View view = make_view(plain({"lights.shadows=1", "lights.steps=4", "shadow.levels=2", "sun.elevation=-90",
                                 "sun.color=1,1,1", "ambient.above=0,0,0", "ambient.below=0,0,0"}),
                          size);

    constexpr glm::vec3 shaded(3, 0, 0);
    std::vector<int> levels;
    for (int step = 0; step <= 100; ++step) {
        const glm::vec3 under(-2 + 0.17f * static_cast<float>(step), 0, 0);
        lens = look_at(under + glm::vec3(0, 9, 0.01f), under);
        lens.fov_y = glm::radians(110.0f);
        lens.height = 40;
        iso = {voxel_from_world(under), 2};
        const Picture picture = unwrap(unwrap(view.start_render_with_depth(scene, camera(), Seconds(step / 30.0)))());
        const glm::dvec4 clip = picture.clip_from_world * glm::dvec4(shaded, 1);
        const glm::ivec2 pixel = (glm::dvec2(clip) / clip.w + 1.0) / 2.0 * glm::dvec2(size);
        levels.push_back(picture.image.at(pixel.x, pixel.y).r);
    }
    const int span = levels.back() - levels.front();
    EXPECT_GT(span, 60);
    for (std::size_t step = 1; step < levels.size(); ++step)
        EXPECT_LT(std::abs(levels[step] - levels[step - 1]), span / 3) << step;
}

TEST_P(WithNoOptions, GlassInOnePrimitiveBlendsFromTheBack) {
    const auto draw_panes = [&](bool near_first) {
        Primitive panes{.material = unwrap(scene.add_material({.double_sided = true, .unlit = true, .blend = true}))};
        // The near pane reaches so far aside that its centre is the farther.
        for (const bool near : {near_first, !near_first}) {
            const auto first = static_cast<std::uint32_t>(panes.vertices.size());
            for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)})
                panes.vertices.push_back(
                    {.position = {4 - corner.x * (near ? 60.0f : 8.0f), 8 * corner.y, near ? 1 : 0},
                     .normal = {0, 0, 1},
                     .color = near ? glm::vec4(1, 0, 0, 0.8f) : glm::vec4(0, 0, 1, 0.8f)});
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) panes.indices.push_back(first + corner);
        }
        const NodeId node = unwrap(scene.add_node({.mesh = unwrap(scene.add_mesh({{panes}}))}));
        const Pixel pixel = at(draw(plain()), {0, 4, 0});
        unwrap(scene.remove(node));
        return pixel;
    };
    for (const bool near_first : {false, true}) {
        const Pixel pixel = draw_panes(near_first);
        EXPECT_GT(pixel.r, 200);
        EXPECT_LT(pixel.b, 60);
    }
}

TEST_P(WithNoOptions, ACustomShapeShowsAndCastsAShadow) {
    const Settings sunny = plain({"shadow.levels=2", "sun.elevation=89", "sun.color=0.7,0.7,0.7",
                                  "ambient.above=0.3,0.3,0.3", "ambient.below=0.3,0.3,0.3"});
    const Image bare = draw(sunny);
    // A flat ring, with its hole over the origin.
    unwrap(scene.add_node(
        {.transform = {{0, 8, 0}},
         .shape = Shape{.kind = Shape::Kind::custom,
                        .size = {12, 12, 2},
                        .color = red,
                        .glsl = "float distance_to_shape(vec3 p) { return abs(length(p.xy) - 4.5) - 1.5; }"}}));
    const Image image = draw(sunny);
    EXPECT_LT(at(image, {4.5f, 9, 0}).g, 30);
    EXPECT_GT(at(image, {4.5f, 9, 0}).r, 100);
    EXPECT_LT(at(image, {4.5f, 0, 0}).g, at(bare, {4.5f, 0, 0}).g - 40);
    EXPECT_THAT(at(image, {0, 0, 0}), LooksLike(at(bare, {0, 0, 0})));
}

INSTANTIATE_TEST_SUITE_P(InEach, WithNoOptions, all_modes, mode_name);

}  // namespace
}  // namespace tessera::test
