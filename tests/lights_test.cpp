// Each kind of light, in each mode, against colours worked out on paper.
#include "gltf_file.hpp"
#include "modes.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

struct Lights : EveryMode {
    /// Trixel mode shows light as a share of that at noon, and so is given a noon whose sun is below the ground.
    static Settings dark(std::vector<std::string> changes = {}) {
        changes.insert(changes.begin(),
                       {"ambient.above=0,0,0", "ambient.below=0,0,0", "sun.color=1,1,1", "sun.elevation=-90"});
        return plain(changes);
    }
    NodeId hang(vec3 place, const Light& light) {
        return unwrap(
            scene.add_node({.transform = {place, camera_rotation(0, glm::half_pi<float>())}, .light = light}));
    }
    /// On the floor, `aside` from under a lamp that is `height` up. Trixel mode measures 0.4 above the floor.
    static float falloff(float intensity, float height, float aside, float range) {
        if (is("trixel")) height -= 0.4f;
        const float distance = std::hypot(height, aside);
        return intensity / (distance * distance) * (height / distance) * (1 - std::pow(distance / range, 4.0f));
    }
    static constexpr vec3 middle{2.0f / 3, 0, 1.0f / 3};  // Of a trixel.
    static constexpr Pixel black{0, 0, 0, 255};
};
INSTANTIATE_TEST_SUITE_P(In, Lights, all_modes, mode_name);

TEST_P(Lights, APointLightFallsWithTheSquareOfTheDistanceAndEndsAtItsRange) {
    hang(middle + vec3(0, 5, 0), {.color = {1, 0.5, 0}, .intensity = 15, .range = 9});
    const Image image = draw(dark());
    for (const float aside : {0.0f, 3.0f, 5.0f})
        EXPECT_THAT(at(image, middle + vec3(aside, 0, 0)), Within(srgb(vec3(1, 0.5, 0) * falloff(15, 5, aside, 9)), 7))
            << aside;
    EXPECT_EQ(at(image, {9.5, 0, 0}), black);
    EXPECT_EQ(at(draw(dark({"lights.strength=0"})), {}), black);
}

TEST_P(Lights, ASpotLightKeepsToItsCone) {
    hang(middle + vec3(0, 5, 0),
         {.kind = Light::Kind::spot, .intensity = 15, .range = 30, .inner_cone = 0.5f, .outer_cone = 0.6f});
    const Image image = draw(dark());
    EXPECT_THAT(at(image, middle + vec3(2, 0, 0)), Within(srgb(vec3(falloff(15, 5, 2, 30))), 5));
    EXPECT_EQ(at(image, {5, 0, 0}), black);
}

TEST_P(Lights, ADirectionalLightTakesTheSunsPlace) {
    hang({}, {.kind = Light::Kind::directional, .color = {0.5, 1, 0.25}, .intensity = 0.5f});
    EXPECT_THAT(at(draw(dark()), {3, 0, 1}), LooksLike(srgb({0.25, 0.5, 0.125})));
}

TEST_P(Lights, OnlyTheNearestCastWholeShadows) {
    block({-1, 2, -1}, {1, 3, 1});
    hang({-3, 6, 0}, {.intensity = 30});
    const vec3 behind(2.5, 0, 0);
    EXPECT_EQ(at(draw(dark()), behind), black);
    EXPECT_GT(at(draw(dark({"lights.shadows=0"})), behind).g, 100);
    hang({2, 3, 2}, {.intensity = 0.01f});
    EXPECT_THAT(at(draw(dark({"lights.shadows=1"})), behind).g, testing::AllOf(testing::Gt(40), testing::Lt(100)));
}

TEST_P(Lights, SixtyFourShineAtOnce) {
    const auto place = [](int index) {
        return vec3(glm::ivec3(index % 8, 0, index / 8)) * 2.0f - vec3(7, 0, 7) + middle;
    };
    for (int index = 0; index < 64; ++index)
        hang(place(index) + vec3(0, 1.2, 0),
             {.color = {index % 2, 1 - index % 2, 0}, .intensity = 3, .range = 1.6f, .shadows = false});
    const Image image = draw(dark());
    for (int index = 0; index < 64; ++index) {
        const Pixel under = at(image, place(index));
        EXPECT_GT(index % 2 == 1 ? under.r : under.g, 150) << index;
        EXPECT_EQ(index % 2 == 1 ? under.g : under.r, 0) << index;
    }
}

TEST_P(Lights, AKeptPictureFollowsAMovingLightAndCaster) {
    const NodeId caster = block({-1, 2, -1}, {1, 3, 1});
    const NodeId lamp = hang({-3, 6, 0}, {.intensity = 30, .range = 9});
    const Settings with =
        dark({"sun.elevation=50", "sun.color=0.3,0.3,0.3", "occlusion.strength=0.5", "outline.object=0.1"});
    View view = make_view(with, size);
    for (const NodeId moved : {lamp, caster, lamp, caster}) {
        Transform transform = unwrap(scene.node(moved)).transform;
        transform.translation.z += 2;
        unwrap(scene.set_transform(moved, transform));
        EXPECT_EQ(count_different(unwrap(view.render(scene, camera())), draw(with)), 0);
    }
}

TEST_P(Lights, TheSunsShadowStartsAtTheFootOfItsCasterAndHasNoLonePixels) {
    block({-1, 0, -1}, {1, 4, 1});
    // Trixel mode mirrors the sun's azimuth about the line of sight.
    const Image image =
        draw(dark({"sun.elevation=45", is("trixel") ? "sun.azimuth=90" : "sun.azimuth=0", "sun.steps=1"}));
    const auto is_dark = [&](vec3 point) { return at(image, point).g < 128; };
    EXPECT_TRUE(is_dark({0.8, 0, -1.6}));
    EXPECT_TRUE(is_dark({0.5, 0, -4}));
    EXPECT_FALSE(is_dark({0.5, 0, -5.7}));
    EXPECT_FALSE(is_dark({1.7, 0, -3}));
    for (int index = size.x; index < size.x * (size.y - 1); ++index) {
        if (std::abs(index % size.x - size.x / 2) > 80) continue;  // The floor's own corners are single pixels.
        const auto like = [&](int step) {
            return (image.pixels[index + step].g < 128) == (image.pixels[index].g < 128);
        };
        EXPECT_TRUE(like(1) || like(-1) || like(size.x) || like(-size.x)) << index;
    }
}

TEST_P(Lights, TheDayTurnsFromWhiteThroughRedToBlue) {
    const auto floor_at = [&](double hours) {
        const Settings day = plain({"day.cycle=true", "day.hour=12", "day.speed=1", "sun.color=0.5,0.5,0.5",
                                    "ambient.above=0.5,0.5,0.5", "sun.elevation=90"});
        return at(draw(day, Seconds(hours)), {});
    };
    EXPECT_THAT(floor_at(0), LooksLike(srgb(vec3(1))));
    EXPECT_GT(floor_at(5.5).r, floor_at(5.5).g + 10);
    EXPECT_GT(floor_at(12).b, floor_at(12).r + 30);
    EXPECT_EQ(floor_at(24), floor_at(0));
}

struct Shade : Lights {};
INSTANTIATE_TEST_SUITE_P(In, Shade, pixel_art_modes, mode_name);

TEST_P(Shade, ACornerLosesTheOcclusionsShareOfItsLight) {
    block({-8, 0, -8}, {-2, 4, 8});
    const Image image = draw(plain({"occlusion.strength=0.5", "occlusion.steps=1", "occlusion.radius=8"}));
    EXPECT_THAT(at(image, {-1.75, 0, 0.3}), LooksLike(srgb(vec3(0.5))));
    EXPECT_EQ(at(image, {2, 0, 0}), srgb(vec3(1)));
    EXPECT_EQ(at(image, {-2.3, 4, 0}), srgb(vec3(1)));  // An outer edge is no corner.
}

TEST_P(Shade, AToonRampLeavesFewLevels) {
    hang({0, 5, 0}, {.intensity = 25, .range = 11});
    const auto levels = [&](const char* steps) {
        std::set<int> seen;
        for (const Pixel pixel : draw(dark({steps, "output.transparent=true", "lights.limit=1"})).pixels)
            seen.insert(pixel.g);
        return seen;
    };
    EXPECT_THAT(levels("lights.steps=2"), testing::ElementsAre(0, srgb(vec3(0.25)).g, 255));
    EXPECT_GT(levels("lights.steps=0").size(), 30);
}

TEST_P(Shade, ShadeLeansToItsHue) {
    const std::vector<std::string> shaded{"ambient.above=0.2,0.2,0.2", "shadow.hue_shift=0.1", "shadow.hue=140"};
    const Pixel green = at(draw(dark(shaded)), {});
    EXPECT_GT(green.g, std::max(green.r, green.b) + 15);
    const Pixel lit = at(
        draw(plain({"sun.color=0.1,0.1,0.1", "sun.steps=1", "ambient.above=0.2,0.2,0.2", "shadow.hue_shift=0.1"})), {});
    EXPECT_NEAR(lit.r, lit.g, 1);
}

TEST(GltfLights, KeepTheirKindAndProportionsAndAreDimmedToShow) {
    GltfFile file;
    file.root["extensions"]["KHR_lights_punctual"]["lights"] = json::parse(R"([
        {"type": "spot", "intensity": 50000, "range": 7, "color": [1, 0.5, 0], "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
        {"type": "point", "intensity": 25000}])");
    for (const int light : {0, 1})
        file.root["scenes"][0]["nodes"].push_back(file.add(
            "nodes", {{"translation", {0, 0, 3}}, {"extensions", {{"KHR_lights_punctual", {{"light", light}}}}}}));
    const Scene scene = unwrap(file.load()).scene;
    const Light spot = unwrap(scene.node(scene.nodes()[1])).light.value();
    EXPECT_THAT(spot,
                testing::FieldsAre(Light::Kind::spot, vec3(1, 0.5, 0), testing::FloatEq(9), 7, 0.25f, 0.5f, true, 0));
    EXPECT_FLOAT_EQ(unwrap(scene.node(scene.nodes()[2])).light.value().intensity, 4.5f);
}

TEST(Sky, TheSunStandsWhereTheSettingsSayAndStarsComeOutAtNight) {
    const Scene nothing;
    const Camera camera{.rotation = camera_rotation(0, -0.5f)};
    const auto sky = [&](std::vector<std::string> changes) {
        changes.insert(changes.begin(), {"sky.clouds=0", "sun.azimuth=180", "sun.elevation=30"});
        return unwrap(make_view(settings(changes)).render(nothing, camera));
    };
    EXPECT_GT(pixel_at(sky({}), camera, {0, 0.5, -0.866}).r, 245);
    EXPECT_LT(pixel_at(sky({}), camera, {0.3, 0.5, -0.866}).r, 200);
    EXPECT_EQ(count_different(sky({}), sky({"sky.stars=0"})), 0);
    EXPECT_GT(
        count_different(sky({"day.cycle=true", "day.hour=0"}), sky({"day.cycle=true", "day.hour=0", "sky.stars=0"})),
        20);
    EXPECT_GT(count_different(sky({}), sky({"sky.clouds=0.5"})), 5000);
}

TEST(Sky, AKeptOneFollowsTheSunAndIgnoresTheCamerasPlace) {
    const Scene nothing;
    const Settings with = settings({"sun.azimuth=180", "sun.elevation=30", "sun.orbit=0.3"});
    const glm::quat up = camera_rotation(0, -0.5f);
    View view = make_view(with);
    unwrap(view.render(nothing, Camera{.rotation = up}));
    EXPECT_EQ(unwrap(view.render(nothing, Camera{{5, 0, 0}, up}, Seconds(1))),
              unwrap(make_view(with).render(nothing, Camera{.rotation = up}, Seconds(1))));
}

}  // namespace
}  // namespace tessera::test
