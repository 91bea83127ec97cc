// Whether pixels hold still in motion. Each measure has a control that must crawl.
#include "support.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

constexpr double steady = 0.015;
constexpr double crawling = 0.05;

struct Stability : testing::Test {
    /// The share of sampled surface points whose colour is nowhere within a pixel of their place in the next frame.
    double flicker(const Settings& with) {
        View view = make_view(with);
        const glm::ivec2 size = view.size();
        int points = 0;
        int changed = 0;
        Image last;
        std::vector<std::pair<glm::ivec2, vec3>> seen;
        for (std::size_t frame = 0; frame < path.size(); ++frame) {
            const Camera& camera = path[frame];
            if (character) unwrap(scene.set_transform(character, {camera.position + camera.forward() * 1.5f}));
            const Image image = unwrap(view.render(scene, camera, Seconds(frame) / 30));
            for (const auto& [from, point] : std::exchange(seen, {})) {
                const glm::ivec2 to = project(camera, size, point);
                const auto hit = scene.cast_ray(camera.position, point - camera.position);
                if (to != glm::clamp(to, glm::ivec2(1), size - 2) || !hit || hit->distance < 0.99f) continue;
                int least = 255;
                for (int k = 0; k < 9; ++k)
                    least = std::min(least,
                                     difference(last.at(from.x, from.y), image.at(to.x + k % 3 - 1, to.y + k / 3 - 1)));
                ++points;
                changed += least > 2 ? 1 : 0;
            }
            for (int index = 0; index < size.x * size.y; index += 53) {
                const glm::ivec2 pixel(index % size.x, index / size.x);
                const vec3 ray = ray_through(camera, size, pixel);
                const auto hit = scene.cast_ray(camera.position, ray);
                if (hit && hit->node != character) seen.emplace_back(pixel, camera.position + ray * hit->distance);
            }
            last = image;
        }
        EXPECT_GT(points, 500);
        return static_cast<double>(changed) / points;
    }

    void expect_steady_but_for(const std::vector<std::string>& control) {
        EXPECT_LT(flicker(settings()), steady);
        EXPECT_GT(flicker(settings(control)), crawling);
    }

    /// Positions and sizes are multiplied by `unit`, and then moved by `place`.
    void box(vec3 center, vec3 size) { add_box(scene, place + center * unit, size * unit, noise(scene, 9)); }
    void walk(vec3 from, vec3 to, float yaw, float pitch) {
        for (const float t : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f})
            path.push_back({place + glm::mix(from, to, t) * unit, camera_rotation(yaw + t / 5, pitch)});
    }
    void yard() {
        box({0, -0.5, 0}, {30, 1, 30});
        box({0, 4, -6}, {30, 12, 1});
        walk({0, 2, 0}, {0.3, 1.8, -0.3}, 0, 0.2f);
    }

    // A probe that follows the camera, and the published ways with what a probe cannot see.
    const std::vector<std::string> restless{"probe.cell=0.001", "probe.levels=1", "fade.duration=0"};
    const std::vector<std::string> published{"probe.clearance=0", "probe.levels=1", "fill.stable=false"};

    Scene scene;
    std::vector<Camera> path;
    NodeId character;
    float unit = 1;
    vec3 place{0};
};

TEST_F(Stability, InsideACell) {
    yard();
    expect_steady_but_for(restless);
    // The classic look's eye probe shimmers more where vertices are rounded coarsely.
    const bool coarse = renderer().device_name().starts_with("SwiftShader");
    EXPECT_LT(flicker(settings({}, "classic")), (coarse ? 1.5 : 1) * crawling);
    EXPECT_GT(flicker(settings({"mode=forward"})), crawling);
}

TEST_F(Stability, AgainstAWall) {
    box({0, -0.5, 0}, {30, 1, 30});
    box({1.3, 4, 0}, {1, 8, 30});  // The nearest grid point is inside it.
    walk({0.6, 2, 0}, {0.62, 2, -0.15}, -0.7f, 0.1f);
    expect_steady_but_for(published);
}

TEST_F(Stability, JustAboveTheFloor) {
    box({0, -0.5, 0}, {30, 1, 30});
    walk({0, 0.2, 0}, {0.05, 0.2, -0.1}, 0, 0.6f);
    expect_steady_but_for(published);
}

TEST_F(Stability, InACorridor) {
    box({0, -0.5, 0}, {30, 1, 30});
    for (const float x : {-0.4f, 1.4f}) box({x, 2, 0}, {1, 4, 30});  // Both nearest grid points are in its walls.
    walk({0.45, 1.7, 0}, {0.52, 1.7, -0.2}, 0, 0.2f);
    expect_steady_but_for(published);
}

TEST_F(Stability, BesideAPillarThatHoldsTheGridPoint) {
    box({0, -0.5, 0}, {30, 1, 30});
    box({0, 4, -6}, {30, 12, 1});
    Material both_sides = noise(scene, 1);
    both_sides.double_sided = true;
    add_box(scene, {0, 2, 0}, {0.4, 4, 0.4}, both_sides);
    walk({0.45, 2, 0.1}, {0.45, 1.9, -0.2}, -0.5f, 0.2f);
    expect_steady_but_for(published);
    EXPECT_LT(flicker(settings({"probe.clearance=0"})), steady);  // The fill alone holds the whole picture still.
}

TEST_F(Stability, InCentimetres) {
    unit = 100;
    yard();
    expect_steady_but_for({"world.scale=1"});
}

TEST_F(Stability, RoundOneSmallProp) {
    unit = 0.01f;
    box({0, 0, 0}, {2, 2, 2});
    walk({0, 0, 3}, {0.08, 0.04, 2.95}, 0, 0);
    expect_steady_but_for({"world.scale=0.0001", "fade.duration=0"});
}

TEST_F(Stability, TenKilometresFromTheOrigin) {
    place = {10000, 0, -10000};
    yard();
    expect_steady_but_for(restless);
}

TEST_F(Stability, BehindACharacterThatTheCameraFollows) {
    yard();
    path.clear();
    walk({0.3, 2, 0}, {0.48, 2, 0}, 0, 0.1f);
    character = add_box(scene, {}, {0.9, 1.6, 0.2});
    expect_steady_but_for(published);
}

TEST_F(Stability, OfDistantSceneryAcrossCells) {
    box({0, 0, -200}, {600, 600, 1});
    box({0, -2.5, 0}, {1, 1, 1});  // Ground under the camera says that the units are metres.
    walk({0, 0, 0}, {9, 0, 0}, 0, 0);
    expect_steady_but_for({"probe.levels=1"});
}

TEST_F(Stability, ATeleportShowsNothingOfTheOldPlace) {
    yard();
    const Camera arrival{{7.3, 2, 1}};
    const auto after_jump = [&](const Settings& with) {
        View view = make_view(with);
        unwrap(view.render(scene, path[0]));
        return unwrap(view.render(scene, arrival, Seconds(0.001)));
    };
    const Image fresh = unwrap(make_view().render(scene, arrival));
    EXPECT_EQ(after_jump(settings()), fresh);
    EXPECT_NE(after_jump(settings({"fade.teleport=0"})), fresh);
}

TEST_F(Stability, AMoverChangesOnlyWhatItCoversAndShades) {
    yard();
    const NodeId mover = add_box(scene, {-1, 1, -3}, vec3(0.5));
    View view = make_view();
    unwrap(scene.set_transform(mover, {{-1, 1, -3}}));
    const Image before = unwrap(view.render(scene, path[1]));
    unwrap(scene.set_transform(mover, {{-0.8, 1, -3}}));
    const int changed = count_different(unwrap(view.render(scene, path[1])), before);
    EXPECT_THAT(changed, testing::AllOf(testing::Gt(100), testing::Lt(1500)));
}

TEST(SteppedTime, HoldsUntilTheNextStep) {
    EXPECT_EQ(stepped_time(settings({"motion.rate=10"}), Seconds(5.0 / 30)), Seconds(0.1));
    EXPECT_EQ(stepped_time(settings({"motion.rate=10"}), Seconds(9.0 / 30)), Seconds(0.3));
    EXPECT_EQ(stepped_time(settings(), Seconds(0.123)), Seconds(0.123));
}

TEST_F(Stability, Glass) {
    add_box(scene, {0, 4, -9}, {60, 60, 1}, {.unlit = true});
    walk({0, 2, 0}, {0.3, 1.8, -0.3}, 0, 0.2f);
    Material glass = noise(scene, 12);
    glass.color.a = 0.6f;
    glass.blend = true;
    add_box(scene, {0, 4, -5.4}, {30, 12, 0.01}, glass);
    expect_steady_but_for(restless);
}

TEST_F(Stability, APalettesDither) {
    add_box(scene, {0, -0.5, 0}, {30, 1, 30}, {.color = {0.2, 0.2, 0.2, 1}});
    walk({0, 2, 0}, {0.3, 1.8, -0.3}, 0, 0.9f);
    // Some pixel nearby always has either of two colours, so this compares exact places.
    const auto kept = [&](const char* mode) {
        View view = make_view(settings({mode, "probe.size=64", "palette.colors=ink2", "palette.dither=1"}));
        const Image first = unwrap(view.render(scene, path[0]));
        const Image last = unwrap(view.render(scene, path[4], Seconds(0.1)));
        int same = 0;
        for (int index = 0; index < 400; ++index) {
            const vec3 point = vec3(glm::ivec3(index % 20 - 10, 0, index / 20 - 30)) * 0.07f;
            same += pixel_at(first, path[0], point) == pixel_at(last, path[4], point) ? 1 : 0;
        }
        return same;
    };
    EXPECT_GT(kept("mode=splat"), 320);
    EXPECT_LT(kept("mode=forward"), 280);
}

}  // namespace

}  // namespace tessera::test
