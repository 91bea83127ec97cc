// Outlines, ramps, swaps, glass and glow, in each mode.
#include "modes.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

constexpr Pixel white{255, 255, 255, 255};

struct Lines : EveryMode {
    /// Its far edges are seen against the floor.
    Lines() : cube(block({-2, 0, -2}, {2, 4, 2})) {}

    Image inked(std::vector<std::string> changes = {}) {
        changes.insert(changes.begin(),
                       {"outline.outer=ink", "outline.inner=ink", "outline.creases=ink", "outline.outer_color=1,0,0",
                        "outline.inner_color=0,1,0", "outline.crease_color=0,0,1", "trixel.outlines=true",
                        "output.transparent=true", "probe.size=480"});
        return draw(plain(changes));
    }
    /// The pixels of a colour in the column that runs through a point, near it.
    [[nodiscard]] int thickness(const Image& image, vec3 point, Pixel color) const {
        const glm::ivec2 pixel = pixel_of(point);
        int count = 0;
        for (int y = pixel.y - 4; y <= pixel.y + 4; ++y) count += image.at(pixel.x, y) == color ? 1 : 0;
        return count;
    }

    NodeId cube;
    vec3 outer{-12, 0, 0.3}, inner{-2, 4, 0.3}, crease{2, 4, 0.3};
};
INSTANTIATE_TEST_SUITE_P(In, Lines, pixel_art_modes, mode_name);

TEST_P(Lines, EachKindIsOneTexelWideInItsOwnInkAndHasItsOwnSwitch) {
    const std::array<std::tuple<const char*, vec3, Pixel>, 3> kinds{{{"outline.outer=off", outer, red},
                                                                     {"outline.inner=off", inner, green},
                                                                     {"outline.creases=off", crease, blue}}};
    for (const auto& [change, place, ink] : kinds) {
        const Image image = inked({change});
        for (const auto& [other, other_place, other_ink] : kinds)
            EXPECT_EQ(thickness(image, other_place, other_ink), other_ink == ink ? 0 : 1) << change << ", " << other;
    }
}

TEST_P(Lines, ShadeAndTintKeepSomeOfTheSurface) {
    EXPECT_EQ(thickness(inked({"outline.inner=shade", "outline.object=0.5"}), inner, srgb(vec3(0.125))), 1);
    EXPECT_EQ(thickness(inked({"outline.inner=tint"}), inner, srgb({0.25, 1, 0.25})), 1);
}

TEST_P(Lines, ANodeCanGoWithout) {
    unwrap(scene.set_outlines(cube, {.inner = false}));
    const Image image = inked();
    EXPECT_EQ(thickness(image, inner, green), 0);
    EXPECT_EQ(thickness(image, crease, blue), 1);
    EXPECT_EQ(thickness(image, outer, red), 1);
}

TEST_P(Lines, TheOuterOneGoesRoundTheShapeExceptInPerspective) {
    const auto opaque = [](const Image& image) { return std::ranges::count(image.pixels, 255, &Pixel::a); };
    const auto bare = opaque(inked({"outline.outer=off"}));
    EXPECT_EQ(opaque(inked({"outline.outside=false"})), bare);
    const Image image = inked();
    EXPECT_EQ(opaque(image) - bare, is("splat") ? 0 : std::ranges::count(image.pixels, red));
}

TEST_P(Lines, TilesThatMeetInAPlaneHaveNoneBetweenThem) {
    unwrap(scene.remove(floor));
    block({-12, -1, -12}, {6, 0, 12});
    block({6, -1, -12}, {12, 0, 12});
    EXPECT_EQ(thickness(inked(), {6, 0, 0}, green), 0);
    EXPECT_EQ(thickness(inked({"outline.flush=true"}), {6, 0, 0}, green) > 0, !is("trixel"));
}

struct Colors : EveryMode {};
INSTANTIATE_TEST_SUITE_P(In, Colors, all_modes, mode_name);

TEST_P(Colors, TheUnlitLookGivesBackEveryLevelExactly) {
    unwrap(scene.remove(floor));
    const auto color = [](int index) {
        return Pixel{static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(255 - index),
                     static_cast<std::uint8_t>(index * 7), 255};
    };
    const auto cell = [](int index) { return glm::ivec3(index % 16 - 8, -1, index / 16 - 8); };
    for (int index = 0; index < 256; ++index) block(cell(index), cell(index) + 1, color(index));
    const Image image =
        draw(settings({std::string("mode=") + GetParam(), "probe.size=512", "ortho.density=8.48528"}, "unlit"));
    for (int index = 0; index < 256; ++index) EXPECT_EQ(at(image, vec3(cell(index)) + vec3(0.5, 1, 0.5)), color(index));
}

TEST_P(Colors, ASwapRepaintsOneNodesColourAndItsShades) {
    const NodeId team = block({-6, 0, 2}, {-2, 1, 6}, {200, 40, 40, 255});
    const NodeId darker = block({2, 0, 2}, {6, 1, 6}, {160, 30, 30, 255});
    block({2, 0, -6}, {6, 1, -2}, {200, 40, 40, 255});
    for (const NodeId id : {team, darker, floor}) unwrap(scene.set_swaps(id, {{{200, 40, 40}, {60, 110, 220}}}));
    const Image image = draw(plain());
    EXPECT_THAT(at(image, {-4, 1, 4}), LooksLike(Pixel{60, 110, 220, 255}));
    EXPECT_THAT(at(image, {4, 1, 4}), Within(Pixel{38, 83, 191, 255}, 6));
    EXPECT_THAT(at(image, {4, 1, -4}), LooksLike(Pixel{200, 40, 40, 255}));
    EXPECT_EQ(at(image, {0, 0, 0}), white);
}

TEST_P(Colors, GlassBlendsWithWhatIsBehindAndIsHiddenByWhatIsInFront) {
    block({-4, 0, 0}, {4, 5, 1}, {255, 0, 0, 128});
    block({2, 0, 1}, {4, 5, 2}, blue);
    const Image image = draw(plain());
    EXPECT_THAT(at(image, {-2, 2, 1}), LooksLike(Pixel{255, 127, 127, 255}));
    EXPECT_EQ(at(image, {3, 2, 2}), blue);
    EXPECT_EQ(at(draw(plain({"glass.blend=false"})), {-2, 2, 1}), red);
    unwrap(scene.remove(floor));
    EXPECT_THAT(at(draw(plain({"output.transparent=true"})), {-2, 2, 1}), LooksLike(Pixel{255, 0, 0, 128}));
}

TEST_P(Colors, NearerGlassGoesOverFarther) {
    block({-4, 0, 2}, {4, 5, 3}, {0, 0, 255, 128});
    block({-6, 0, 0}, {2, 5, 1}, {255, 0, 0, 128});
    EXPECT_THAT(at(draw(plain()), {0, 3, 3}), Within(Pixel{127, 63, 191, 255}, 2));
}

TEST_P(Colors, BloomSpreadsOnlyWhatIsBright) {
    unwrap(scene.remove(floor));
    block({-12, -1, -12}, {12, 0, 12}, {40, 40, 40, 255});
    block({-1, 0, -1}, {1, 1, 1}, red);
    const Image image = draw(plain({"bloom.strength=2", "bloom.radius=0.1", "output.transparent=true"}));
    EXPECT_GT(at(image, {1.6, 0, 1.6}).r, 60);
    EXPECT_EQ(at(image, {1.6, 0, 1.6}).g, 40);
    EXPECT_EQ(at(image, {7, 0, 0}).r, 40);
}

TEST(Shafts, StreakAwayFromTheSun) {
    Scene scene;
    add_box(scene, {0, -4, -10}, {60, 10, 1}, {.color = {0, 0, 0, 1}});
    const auto wall = [&](const char* azimuth) {
        return unwrap(make_view(unshaded({azimuth, "sun.elevation=12", "sun.color=1,1,1", "shafts.strength=2"}))
                          .render(scene, Camera()))
            .at(160, 95)
            .r;
    };
    EXPECT_GT(wall("sun.azimuth=180"), 30);
    EXPECT_EQ(wall("sun.azimuth=0"), 0);
}

struct Materials : EveryMode {};
INSTANTIATE_TEST_SUITE_P(In, Materials, testing::Values("splat", "ortho", "forward"), mode_name);

TEST_P(Materials, ARampGivesOneOfItsColoursForEachLight) {
    add_box(scene, {0, 2, 0}, {4, 4, 4}, {.color = {0.1, 0.9, 0.3, 1}, .ramp = {blue, green, red}});
    // The top faces the sun by 0.87, the front by 0.5 and the side not at all.
    const Image image = draw(plain({"sun.color=1,1,1", "sun.azimuth=0", "sun.elevation=60", "ambient.above=0.1,0.1,0.1",
                                    "ambient.below=0.1,0.1,0.1"}));
    EXPECT_EQ(at(image, {0, 4, 0}), red);
    EXPECT_EQ(at(image, {0, 2, 2}), green);
    EXPECT_EQ(at(image, {2, 2, 0}), blue);
    EXPECT_THAT(error_of(scene.add_material({.ramp = std::vector(9, red)})), HasSubstr("the most is 8"));
}

TEST_P(Materials, ADecalShowsOnItsSurfaceAndNotThroughAThinCover) {
    add_box(scene, {0, 0.01, 0}, {8, 0.002, 8}, {.color = {1, 0, 0, 0.5}, .blend = true});
    add_box(scene, {2, 0.1, 2}, {3, 0.01, 3}, {.color = {0, 0, 1, 1}});
    const Image image = draw(plain());
    EXPECT_THAT(at(image, {-2, 0, -2}), LooksLike(Pixel{255, 127, 127, 255}));
    EXPECT_EQ(at(image, {2, 0.1, 2}), blue);
}

TEST_P(Materials, AMaterialCanGoWithoutLines) {
    const Settings with = plain({"outline.inner=ink", "outline.inner_color=0,1,0"});
    const NodeId box = add_box(scene, {0, 2, 0}, {4, 4, 4}, {.outlines = {.inner = false}});
    unwrap(scene.set_outlines(floor, {.inner = false}));
    EXPECT_EQ(std::ranges::count(draw(with).pixels, green), 0);
    unwrap(scene.remove(box));
    add_box(scene, {0, 2, 0}, {4, 4, 4});
    EXPECT_EQ(std::ranges::count(draw(with).pixels, green) > 0, !is("forward"));
}

TEST(Looks, EachIsValidAndDrawsItsOwnPicture) {
    const LoadedScene demo = unwrap(load_scene("demo:boxes"));
    std::vector<Image> pictures;
    for (const std::string& name : look_names()) {
        const Image image =
            unwrap(make_view(settings({}, name)).render(demo.scene, look_at({4.3, 2.6, 6.2}, {0, 0.5, 0})));
        for (const Image& earlier : pictures) EXPECT_GT(count_different(image, earlier, 8), 320 * 180 / 10) << name;
        pictures.push_back(image);
    }
    EXPECT_GE(pictures.size(), 7);
}

}  // namespace
}  // namespace tessera::test
