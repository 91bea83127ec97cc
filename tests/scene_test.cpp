#include "support.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

TEST(Scene, StaleAndForeignHandlesAreErrors) {
    Scene scene;
    const NodeId parent = add_box(scene, {}, {1, 1, 1});
    const NodeId child = unwrap(scene.add_node({.parent = parent}));
    unwrap(scene.remove(parent));
    const NodeId successor = add_box(scene, {}, {1, 1, 1});
    for (const NodeId stale : {parent, child, NodeId{}})
        EXPECT_THAT(error_of(scene.set_visible(stale, true)), HasSubstr("node handle"));
    Scene other;
    add_box(other, {}, {1, 1, 1});
    EXPECT_FALSE(other.node(successor));
    EXPECT_EQ(scene.triangle_count(), 12);
}

TEST(Scene, BadMeshesAndTransformsAreRefused) {
    Scene scene;
    Mesh mesh = box_mesh({1, 1, 1});
    mesh.primitives[0].indices[5] = 24;
    EXPECT_THAT(error_of(scene.add_mesh(mesh)), HasSubstr("index 24 is out of range"));
    EXPECT_THAT(error_of(scene.add_node({.transform = {{NAN, 0, 0}}})), HasSubstr("not finite"));
}

TEST(Scene, ChildrenFollowAndHideWithTheirParents) {
    Scene scene;
    const NodeId parent =
        unwrap(scene.add_node({.transform = {{10, 0, 0}, camera_rotation(glm::half_pi<float>(), 0), vec3(2)}}));
    const NodeId child = unwrap(scene.add_node(
        {.parent = parent, .transform = {{0, 0, 1}}, .mesh = unwrap(scene.add_mesh(box_mesh(vec3(1))))}));
    EXPECT_THAT(scene.bounds().min, Near(vec3(11, -1, -1), 1e-5f));
    const auto hit = scene.cast_ray({0, 0.1, 0}, {1, 0, 0});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->node, child);
    EXPECT_NEAR(hit->distance, 11, 1e-4);
    unwrap(scene.set_visible(parent, false));
    EXPECT_TRUE(scene.bounds().empty());
}

Transform posed(Track track, double time) {
    Scene scene;
    track.node = unwrap(scene.add_node({}));
    unwrap(scene.pose(unwrap(scene.add_animation({"", {track}})), Seconds(time)));
    return unwrap(scene.node(track.node)).transform;
}

TEST(Animation, StepsBlendsAndRepeats) {
    Track track{.times = {1, 3}, .values = {0, 0, 0, 8, 0, 0}};
    EXPECT_EQ(posed(track, 0).translation.x, 0);
    EXPECT_EQ(posed(track, 1.5).translation.x, 2);
    EXPECT_EQ(posed(track, 3).translation.x, 8);
    EXPECT_EQ(posed(track, 5).translation.x, 4);
    track.interpolation = Track::Interpolation::step;
    EXPECT_EQ(posed(track, 2.9).translation.x, 0);
}

TEST(Animation, CubicKeysReproduceACubic) {
    // x = t^3 has slopes 3 and 27 at t = 1 and 3.
    const Track track{.interpolation = Track::Interpolation::cubic,
                      .times = {1, 3},
                      .values = {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}};
    EXPECT_FLOAT_EQ(posed(track, 1.5).translation.x, 3.375f);
}

TEST(Animation, RotationsTakeTheShortWayAtAnEvenPace) {
    const float half = std::sqrt(0.5f);
    const Track track{
        .property = Track::Property::rotation, .times = {0, 3}, .values = {0, 0, 0, 1, 0, -half, 0, -half}};
    EXPECT_THAT(posed(track, 1).rotation * vec3(0, 0, 1), Near(vec3(0.5, 0, std::sqrt(0.75)), 1e-5f));
}

TEST(Framing, FillsThePictureWhateverTheUnits) {
    for (const float unit : {0.001f, 1.0f, 5000.0f}) {
        Scene scene;
        add_box(scene, vec3(7, -3, 2) * unit, vec3(2, 4, 1) * unit);
        const Camera camera = Framing({.size = {1000, 1000}}).include(scene).camera();
        Bounds seen;
        for (int corner = 0; corner < 8; ++corner) {
            const vec3 point =
                glm::mix(scene.bounds().min, scene.bounds().max, glm::bvec3(corner & 1, corner & 2, corner & 4));
            seen.include(vec3(project(camera, {1000, 1000}, point), 0));
        }
        EXPECT_NEAR(seen.min.y, 60, 1);
        EXPECT_NEAR(seen.max.y, 940, 1);
        EXPECT_NEAR(seen.center().x, 500, 25);
        EXPECT_THAT(camera.forward(), Near(-vec3(std::sqrt(0.375), 0.5, std::sqrt(0.375)), 1e-5f));
    }
}

TEST(Controls, FlightHasThePublishedPaceAndPitchLimit) {
    EXPECT_THAT(FlyControl().apply({}, {.held = {Key::w, Key::d}}, Seconds(1)).position,
                Near(vec3(5, 0, -5) * std::sqrt(0.5f), 1e-5f));
    EXPECT_THAT(FlyControl().apply({}, {.held = {Key::space, Key::control}}, Seconds(1)).position,
                Near(vec3(0, 15, 0), 1e-5f));
    EXPECT_NEAR(FlyControl().apply({}, {.motion = {100, 0}, .captured = true}, {}).forward().x, std::sin(0.2), 1e-5);
    EXPECT_NEAR(FlyControl().apply({}, {.motion = {0, 9000}, .captured = true}, {}).forward().y,
                -std::sin(0.49 * glm::pi<double>()), 1e-5);
}

TEST(Controls, OrbitKeepsItsTarget) {
    const Camera moved = OrbitControl().apply({.position = {1, 2, 7}, .focus = 4},
                                              {.held = {Key::mouse_left}, .motion = {80, 30}, .wheel = 1});
    EXPECT_THAT(moved.position + moved.forward() * moved.focus, Near(vec3(1, 2, 3), 1e-5f));
    EXPECT_FLOAT_EQ(moved.focus, 4 / 1.12f);
    EXPECT_LT(moved.position.x, 1);
}

TEST(Settings, TextReachesTheMemberOfTheSameName) {
    const Settings changed =
        settings({" Sun.Orbit = +0.3\r", "mode=FORWARD", "sky.zenith=#FF0000", "haze.color=1, 0.5,0", "eye.quads=on"});
    EXPECT_EQ(changed.sun.orbit, 0.3f);
    EXPECT_EQ(changed.mode, Settings::Mode::forward);
    EXPECT_THAT(changed.sky.zenith, Near(vec3(1, 0, 0), 1e-6f));
    EXPECT_EQ(changed.haze.color, vec3(1, 0.5, 0));
    EXPECT_TRUE(changed.eye.quads);
}

TEST(Settings, MistakesAreNamed) {
    Settings any;
    EXPECT_THAT(error_of(apply_setting(any, "sun.orbt=1")), HasSubstr("the nearest is sun.orbit"));
    for (const char* bad : {"probe.size=9", "probe.size=64.5", "sun.orbit=nan", "sun.orbit=0,3",
                            "sun.orbit=", "mode=up", "sky.flat=1,2"}) {
        EXPECT_THAT(error_of(apply_setting(any, bad)), HasSubstr("cannot be")) << bad;
    }
    any.shadow.levels = 9;
    EXPECT_THAT(error_of(renderer().create_view({.settings = any})), HasSubstr("shadow.levels cannot be 9"));
}

TEST(Settings, EachLookSurvivesBeingWrittenOut) {
    const std::vector<SettingInfo> classic = describe_settings(unwrap(look("Classic")));
    Settings copy;
    for (const SettingInfo& setting : classic) unwrap(apply_setting(copy, setting.key + "=" + setting.value));
    const std::vector<SettingInfo> copied = describe_settings(copy);
    for (std::size_t index = 0; index < classic.size(); ++index) EXPECT_EQ(copied[index].value, classic[index].value);
}

TEST(Scenes, BlendClipsAndCarryWhatIsAttachedToABone) {
    Scene model;
    const NodeId bone = unwrap(model.add_node({.name = "hand"}));
    const auto clip = [&](std::vector<float> place) {
        return unwrap(model.add_animation({"", {{.node = bone, .times = {0}, .values = std::move(place)}}}));
    };
    Scene scene;
    const NodeId sword = unwrap(scene.add_node({.transform = {{0, 0, 1}}}));
    const Copy copy = unwrap(scene.add_copy(model));
    unwrap(scene.set_parent(sword, scene.find("hand")));
    unwrap(scene.blend(std::array{Playing{unwrap(scene.add_animation(model, clip({4, 0, 0}), copy)), {}, 3},
                                  Playing{unwrap(scene.add_animation(model, clip({0, 8, 0}), copy)), {}, 1}}));
    EXPECT_THAT(glm::vec3(unwrap(scene.world_from_node(sword))[3]), Near(glm::vec3(3, 2, 1), 1e-5f));
    EXPECT_THAT(error_of(scene.set_parent(scene.find("hand"), sword)), HasSubstr("own descendant"));
    EXPECT_THAT(error_of(scene.set_parent(sword, bone)), HasSubstr("another scene"));
}

TEST(FileWatch, ReportsEachChangeOnceItHasSettled) {
    const Folder folder;
    FileWatch watch({folder.write("a", "1")});
    EXPECT_FALSE(watch.changed());
    for (const char* text : {"12", "123"}) {
        folder.write("a", text);
        EXPECT_FALSE(watch.changed());
    }
    EXPECT_TRUE(watch.changed());
    EXPECT_FALSE(watch.changed());
}

}  // namespace
}  // namespace tessera::test
