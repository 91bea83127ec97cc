// Splatting in motion: what holds still, what is kept, and what is redrawn.
#include "support.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

TEST(Splat, CullingHiddenTrianglesChangesNoPixelOfTheFill) {
    // From a probe inside a closed box, the fill draws everything: here a wall, as 12 triangles or in 6,000 pieces.
    const auto picture = [](int pieces) {
        Scene scene;
        add_box(scene, {}, vec3(0.3), {.double_sided = true});
        add_box(scene, {0, 0, -3}, {1, 1, 0.1}, {.color = {1, 0, 0, 1}});
        Mesh wall;
        wall.primitives.emplace_back();
        for (int piece = 0; piece < pieces; ++piece) {
            const Primitive slat = box_mesh({20.0f / static_cast<float>(pieces), 20, 0.1}).primitives[0];
            Primitive& all = wall.primitives[0];
            for (const std::uint32_t index : slat.indices)
                all.indices.push_back(index + static_cast<std::uint32_t>(all.vertices.size()));
            for (Vertex vertex : slat.vertices) {
                vertex.position +=
                    vec3((static_cast<float>(piece) + 0.5f) * 20 / static_cast<float>(pieces) - 10, 0, -5);
                all.vertices.push_back(vertex);
            }
        }
        unwrap(scene.add_node({.mesh = unwrap(scene.add_mesh(wall))}));
        return unwrap(
            make_view(unshaded({"probe.clearance=0", "probe.detail=0"})).render(scene, Camera{{0.1, 0, -0.4}}));
    };
    const Image plain = picture(1);
    EXPECT_EQ(plain.at(160, 90), srgb({1, 0, 0}));
    EXPECT_EQ(plain.at(20, 20), srgb({1, 1, 1}));
    EXPECT_EQ(count_different(picture(6000), plain), 0);
}

TEST(Splat, MergingQuadsBarelyChangesThePicture) {
    Scene scene;
    add_box(scene, {0, -2.5, 0}, {30, 1, 30}, noise(scene, 9));
    add_box(scene, {1, 0, -5}, {3, 4, 1}, noise(scene, 2));
    const Camera camera{{0.3, 0.2, -0.4}, camera_rotation(0.4f, 0.2f)};
    const auto picture = [&](const std::string& change) {
        return unwrap(make_view(settings({change, "splat.overlap=0"})).render(scene, camera));
    };
    EXPECT_LT(count_different(picture("splat.merge=0.3"), picture("splat.merge=0")), 320 * 180 / 100);
}

TEST(Splat, ACrossfadeDealsOutPixelsByTheBayerMatrix) {
    Scene scene;
    add_box(scene, {0, 0, -6}, {40, 40, 1}, noise(scene, 9));
    const Camera camera{{0.51, 0, 0}};
    const auto after_crossing = [&](double elapsed) {
        View view = make_view(settings({"fade.longest_step=9"}, "classic"));
        unwrap(view.skip(scene, Camera{{0.4999, 0, 0}}, {}));
        return unwrap(view.render(scene, camera, Seconds(elapsed)));
    };
    const Image mixed = after_crossing(0.2);
    const Image next = after_crossing(0.5);
    View held = make_view(settings({"fade.duration=60"}, "classic"));
    unwrap(held.skip(scene, Camera{{0.4999, 0, 0}}, {}));
    const Image first = unwrap(held.render(scene, camera, Seconds(0.1)));  // All but rank 0 is still the old probe's.
    constexpr std::array<int, 16> bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    for (int index = 0; index < 320 * 180; ++index) {
        const bool taken = bayer[index / 320 % 4 * 4 + index % 4] < 0.4 * 16;
        ASSERT_EQ(mixed.pixels[index], (taken ? next : first).pixels[index]) << index;
    }
    EXPECT_GT(count_different(first, next), 320 * 180 / 2);
}

struct Kept : testing::TestWithParam<const char*> {
    /// Draws the next frame, checks it against a view that only followed the same path, and counts passes by stage.
    std::map<std::string, int> step(const Camera& camera) {
        View fresh = make_view(view.settings());
        for (std::size_t frame = 0; frame < path.size(); ++frame)
            unwrap(fresh.skip(demo.scene, path[frame], Seconds(frame) / 10));
        const Seconds time = Seconds(path.size()) / 10;
        path.push_back(camera);
        image = unwrap(view.render(demo.scene, camera, time));
        EXPECT_EQ(count_different(image, unwrap(fresh.render(demo.scene, camera, time))), 0) << "frame " << path.size();
        std::map<std::string, int> passes;
        for (const StageReport& stage : unwrap(view.report())) passes[stage.name] = stage.passes;
        return passes;
    }

    LoadedScene demo = unwrap(load_scene("demo:boxes"));
    View view = make_view(settings({"shadow.reach=4"}, GetParam()));
    Camera start = look_at({0.3, 1.8, 5.2}, {0, 1, 0});
    std::vector<Camera> path;
    Image image;
};
INSTANTIATE_TEST_SUITE_P(Looks, Kept, testing::Values("default", "classic"));

TEST_P(Kept, AStillFrameRedrawsNoProbeOrShadow) {
    EXPECT_GT(step(start)["capture"], 0);
    auto passes = step(start);
    for (const char* stage : {"shadow", "capture", "edge_mask", "merge", "lighting"})
        EXPECT_EQ(passes[stage], 0) << stage;
}

TEST_P(Kept, ProbesMatchFreshOnesAsTheCameraTurnsAndCrossesCells) {
    for (int frame = 0; frame < 14; ++frame) {
        const auto t = static_cast<float>(frame);
        step({start.position + vec3(0.13, 0.02, -0.11) * t, camera_rotation(0.5f * t, 0.5f * std::sin(t))});
    }
}

TEST_P(Kept, ANewLightRelightsWithoutCapturing) {
    step(start);
    const Image before = image;
    Settings changed = view.settings();
    changed.sun.azimuth += 70;
    unwrap(view.set_settings(changed));
    auto passes = step(start);
    EXPECT_EQ(passes["capture"], 0);
    EXPECT_GT(passes["lighting"], 0);
    EXPECT_NE(image, before);
}

TEST_P(Kept, ChangesToObjectsShowEvenThoseMadeOutOfSight) {
    const MaterialId paint = unwrap(demo.scene.add_material({}));
    const NodeId box = unwrap(
        demo.scene.add_node({.transform = {{1, 1, 0}}, .mesh = unwrap(demo.scene.add_mesh(box_mesh(vec3(1), paint)))}));
    step(start);
    const auto expect_change = [&](Result<> change) {
        unwrap(std::move(change));
        const Image before = image;
        step(start);
        EXPECT_NE(image, before);
    };
    expect_change(demo.scene.set_transform(box, {{1.2, 1, 0}}));
    expect_change(demo.scene.set_material(paint, {.color = {1, 0, 0, 1}}));
    expect_change(demo.scene.set_transform(box, {{0, 9, 5}}));  // Only its shadow could show.
    expect_change(demo.scene.set_transform(box, {{0, 1, 1}}));
    step(look_at(start.position, {0, 2, 20}));
    unwrap(demo.scene.remove(box));
    step(look_at(start.position, {0, 2, 20}));
    step(start);
}

TEST_P(Kept, EverySettingTakesEffectAsOnAFreshView) {
    step(start);
    for (const char* change : {"probe.size=100", "probe.far_clip=9", "probe.near_clip=0.3", "shadow.size=256",
                               "shadow.filter=2", "edge.parallax=2", "edge.step=0.1", "splat.merge=2", "eye.quads=true",
                               "debug.view=edges", "debug.view=off", "posterize.bands=4"}) {
        Settings changed = view.settings();
        unwrap(apply_setting(changed, change));
        unwrap(view.set_settings(changed));
        SCOPED_TRACE(change);
        step(start);
    }
}

TEST_P(Kept, WideViewsHaveNoHolesOrStaleFaces) {
    // Inside a room of six colours, each pixel well inside a wall must have that wall's.
    Scene room;
    std::map<std::uint32_t, Pixel> colors;
    for (int wall = 0; wall < 6; ++wall) {
        const vec3 normal = glm::mat3(wall % 2 == 0 ? 1 : -1)[wall / 2];
        const vec3 color = 0.5f + 0.5f * normal;
        colors[add_box(room, normal * 3.0f, 7.0f - 6.0f * glm::abs(normal), {.color = {color, 1}, .unlit = true})
                   .index] = srgb(color);
    }
    for (const auto& [size, degrees] :
         {std::pair(glm::ivec2(420, 180), 60.0f), std::pair(glm::ivec2(320, 180), 100.0f)}) {
        View wide = make_view(settings({"posterize.bands=0", "posterize.warmth=0", "haze.density=0", "output.gamma=0",
                                        "outline.object=0"},
                                       GetParam()),
                              size);
        for (int frame = 0; frame < 10; ++frame) {
            const auto t = static_cast<float>(frame);
            const Camera camera{
                {0.3f * t - 1.45f, 0.45, -0.45}, camera_rotation(0.9f * t, 1.3f * std::sin(t)), glm::radians(degrees)};
            const Image picture = unwrap(wide.render(room, camera, Seconds(frame) / 30));
            for (int index = 0; index < size.x * size.y; index += 211) {
                const glm::vec2 pixel(index % size.x, index / size.x);
                std::set<std::uint32_t> walls;
                for (const glm::vec2 offset :
                     {glm::vec2(-1, -1), glm::vec2(1, -1), glm::vec2(-1, 1), glm::vec2(1, 1)}) {
                    const auto hit = room.cast_ray(camera.position, ray_through(camera, size, pixel + 10.0f * offset));
                    if (hit) walls.insert(hit->node.index);
                }
                if (walls.size() == 1) {
                    ASSERT_THAT(picture.pixels[index], LooksLike(colors[*walls.begin()])) << frame << " " << index;
                }
            }
        }
    }
}

TEST(Splat, AFramedModelHasSquareTexelsWhateverItsUnits) {
    for (const float unit : {0.002f, 700.0f}) {
        Scene scene;
        add_box(scene, vec3(unit), vec3(unit), noise(scene, 1));
        const Image image = unwrap(make_view(settings({"probe.size=96"}))
                                       .render(scene, Framing({.size = {320, 180}}).include(scene).camera()));
        std::set<int> reds;
        for (int index = 0; index < 320 * 180; ++index) {
            const int x = index % 320;
            const int y = index / 320;
            ASSERT_EQ(image.at(x, y), image.at(x / 5 * 5, y / 5 * 5)) << x << ", " << y;
            reds.insert(image.at(x, y).r);
        }
        EXPECT_GT(reds.size(), 100);
    }
}

}  // namespace
}  // namespace tessera::test
