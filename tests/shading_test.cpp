// Pictures whose colours can be worked out on paper.
#include "support.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

float lightness(Pixel grey) { return std::cbrt(std::pow((static_cast<float>(grey.g) / 255 + 0.055f) / 1.055f, 2.4f)); }

/// A slab floats 2 m up, under a sun that stands 45 degrees high towards +X. Its shadow is 2 m towards -X.
void expect_shadow_near(vec3 place, std::vector<std::string> changes, bool expected = true) {
    Scene scene;
    add_box(scene, {0, -0.5, 0}, {700, 1, 700});
    add_box(scene, place + vec3(0, 2, 0), {2, 0.02, 2});
    changes.insert(changes.end(),
                   {"sun.azimuth=90", "sun.elevation=45", "sun.color=0.5,0.5,0.5", "ambient.above=0.1,0.2,0.3"});
    const Camera camera = look_at(place + vec3(-2, 4, 3.1), place + vec3(-2, 0, 0));
    const Image image = unwrap(make_view(unshaded(changes)).render(scene, camera));
    const Pixel lit = srgb(vec3(0.1, 0.2, 0.3) + 0.5f * std::sqrt(0.5f));
    for (const vec3 inside : {vec3(-2.7, 0, 0.7), vec3(-1.3, 0, -0.7)}) {
        EXPECT_THAT(pixel_at(image, camera, place + inside), LooksLike(expected ? srgb({0.1, 0.2, 0.3}) : lit));
    }
    for (const vec3 outside : {vec3(-3.3, 0, 0), vec3(-0.7, 0, 0), vec3(-2, 0, 1.3), vec3(-2, 0, -1.3)}) {
        EXPECT_THAT(pixel_at(image, camera, place + outside), LooksLike(lit));
    }
}

TEST(Shadow, FallsWhereGeometrySays) { expect_shadow_near({}, {}); }
TEST(Shadow, IsTheSameInForwardMode) { expect_shadow_near({}, {"mode=forward"}); }
TEST(Shadow, CanBeTurnedOff) { expect_shadow_near({}, {"shadow.levels=0"}, false); }

TEST(Shadow, FollowsTheCameraUnlessPinned) {
    expect_shadow_near({300, 0, -200}, {});
    expect_shadow_near({300, 0, -200}, {"shadow.follow=false"}, false);
}

TEST(Shadow, LeavesNoAcneUnderALowSun) {
    Scene scene;
    add_box(scene, {0, -0.5, 0}, {200, 1, 200});
    const auto picture = [&](const std::string& change) {
        return unwrap(make_view(unshaded({"sun.elevation=12", "sun.color=1,1,1", "ambient.above=0.1,0.1,0.1", change}))
                          .render(scene, look_at({0, 2, 0}, {3, 0, -6})));
    };
    const Image unshadowed = picture("shadow.levels=0");
    EXPECT_EQ(count_different(picture("shadow.levels=2"), unshadowed), 0);
    EXPECT_GT(count_different(picture("shadow.normal_offset=0"), unshadowed), 1000);
}

TEST(Sun, OrbitsClockwiseFromAbove) {
    Scene scene;
    add_box(scene, {}, {2, 2, 2});
    const Camera camera = look_at({4, 1, 4}, {});
    View view = make_view(unshaded({"sun.azimuth=90", "sun.elevation=0", "sun.orbit=0.5", "sun.color=1,1,1",
                                    "ambient.above=0,0,0", "ambient.below=0,0,0"}));
    const Image image = unwrap(view.render(scene, camera, Seconds(glm::pi<double>())));
    EXPECT_THAT(pixel_at(image, camera, {0, 0, 1}), LooksLike(srgb({1, 1, 1})));
    EXPECT_THAT(pixel_at(image, camera, {1, 0, 0}), LooksLike(srgb({0, 0, 0})));
}

/// From a grid point, with a 90 degree lens and a pixel a texel, the picture is the probe's face.
Image face_of(const Scene& scene, const std::vector<std::string>& changes) {
    return unwrap(make_view(unshaded(changes), {128, 128}).render(scene, Camera{.fov_y = glm::half_pi<float>()}));
}

TEST(Outline, DarkensTheNearerObjectsLastTexel) {
    Scene scene;
    const Material grey{.color = {vec3(0.216f), 1}};  // Lightness 0.6.
    add_box(scene, {0, 0, -9}, {40, 40, 1}, grey);
    add_box(scene, {0, 0, -4.5}, {2, 2, 1}, grey);  // Its front spans texels 48 to 79.
    const Image image = face_of(scene, {"outline.object=0.2"});
    for (int x = 44; x < 84; ++x) EXPECT_NEAR(lightness(image.at(x, 64)), x == 48 || x == 79 ? 0.4 : 0.6, 0.005) << x;
}

TEST(Outline, LightensTheSideOfACreaseThatFacesTheProbe) {
    Scene scene;
    const NodeId box = add_box(scene, {}, {2, 2, 2}, {.color = {vec3(0.216f), 1}});
    const glm::quat turn = camera_rotation(glm::radians(30.0f), 0);
    unwrap(scene.set_transform(box, {vec3(0, 0, -4) - turn * vec3(-1, 0, 1), turn}));  // An edge dead ahead.
    const Image image = face_of(scene, {"outline.crease=0.1"});
    const std::array expected{0.6, 0.5, 0.7, 0.6};
    for (int x = 62; x < 66; ++x) EXPECT_NEAR(lightness(image.at(x, 64)), expected[x - 62], 0.005) << x;
}

TEST(Posterize, AGradientComesOutInBands) {
    Scene scene;
    Mesh ramp = box_mesh({8, 8, 0.1});
    for (Vertex& vertex : ramp.primitives[0].vertices) vertex.color = {vec3(vertex.position.x > 0 ? 1 : 0), 1};
    unwrap(scene.add_node({.transform = {{0, 0, -4}}, .mesh = unwrap(scene.add_mesh(ramp))}));
    const Image image = face_of(scene, {"posterize.bands=8"});
    std::set<long> bands;
    for (int x = 0; x < 128; ++x) {
        const float band = 8 * lightness(image.at(x, 64));
        EXPECT_NEAR(band, std::round(band), 0.05);
        bands.insert(std::lround(band));
    }
    EXPECT_GE(bands.size(), 7);
}

TEST(Air, ClassicHasThePublishedSkyHazeAndGamma) {
    Scene scene;
    add_box(scene, {0, 0, -100.5}, {20, 20, 1}, {.color = {0, 0, 0, 1}});
    const Camera camera;
    const Image image =
        unwrap(make_view(settings({"posterize.bands=0", "posterize.warmth=0", "world.scale=1"}, "classic"))
                   .render(scene, camera));
    const auto encoded = [](vec3 linear) {
        const glm::vec<3, std::uint8_t> levels(255.0f * glm::pow(linear, vec3(1 / 2.2f)) + 0.5f);
        return Pixel{levels.r, levels.g, levels.b, 255};
    };
    const vec3 haze(0.5, 0.56, 0.66);
    EXPECT_THAT(image.at(160, 90), LooksLike(encoded(haze * (1 - std::exp(-0.5f)))));
    const float up = std::sin(0.4f);
    const vec3 sky = glm::mix(glm::mix(vec3(0.55, 0.61, 0.7), vec3(0.25, 0.47, 0.815), std::pow(up, 0.25f)), haze,
                              0.025f * (1 - up) * (1 - up));
    EXPECT_THAT(pixel_at(image, camera, {0, up, -std::cos(0.4f)}), LooksLike(encoded(sky)));
}

TEST(DebugView, ShowsWhatTheProbeHolds) {
    Scene scene;
    add_box(scene, {8.5, 0, 0}, {1, 8, 8}, {.color = {0.5, 0.25, 0, 1}});  // Out of the camera's sight.
    const auto shown = [&](const std::string& buffer) {
        return face_of(scene, {"debug.view=" + buffer, "debug.face=px", "ambient.above=0,0,0"});
    };
    EXPECT_THAT(shown("albedo").at(64, 64), LooksLike(srgb({0.5, 0.25, 0})));
    EXPECT_THAT(shown("normal").at(64, 64), LooksLike(Pixel{0, 128, 128, 255}));
    EXPECT_THAT(shown("distance").at(90, 40), LooksLike(Pixel{128, 128, 128, 255}));  // 8 m in X, though farther off.
    EXPECT_THAT(shown("lit").at(64, 64), LooksLike(srgb({0.25, 0.125, 0})));
    const Image edges = shown("edges");
    EXPECT_THAT(edges.at(64, 64), LooksLike(Pixel{64, 64, 64, 255}));
    EXPECT_THAT(edges.at(32, 64), LooksLike(Pixel{255, 64, 64, 255}));
    EXPECT_THAT(edges.at(64, 32), LooksLike(Pixel{64, 255, 64, 255}));
}

TEST(EdgeMask, ASlopeIsNoEdgeByThePlaneRule) {
    Scene scene;
    add_box(scene, {0, -1.5, 0}, {200, 1, 200});
    EXPECT_THAT(face_of(scene, {"debug.view=edges"}).at(64, 70), LooksLike(Pixel{64, 64, 64, 255}));
    EXPECT_THAT(face_of(scene, {"debug.view=edges", "edge.rule=distance"}).at(64, 70),
                LooksLike(Pixel{64, 255, 64, 255}));
}

}  // namespace
}  // namespace tessera::test
