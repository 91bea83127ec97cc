// Pictures that must be right with no options.
#include "modes.hpp"
#include "program.hpp"

namespace tessera::test {
namespace {

struct Simplified : testing::TestWithParam<const char*> {
    Image draw(const std::vector<std::string>& changes, int side) {
        Settings with = settings(changes);
        unwrap(apply_setting(with, fmt::format("mode={}", GetParam())));
        with.probe.size = 2 * side;
        const FramingOptions framing{.size = {side, side}, .parallel = with.mode == Settings::Mode::ortho};
        return unwrap(make_view(with, {side, side}).render(scene, Framing(framing).include(scene).camera()));
    }

    Scene scene;
};

TEST_P(Simplified, ABallDoesNotShadeItself) {
    add_ball(scene, 1, 150);
    for (const int side : {24, 64, 160})
        EXPECT_LE(count_different(draw({}, side), draw({"shadow.levels=0"}, side), 25), side * side / 1000) << side;
}

TEST_P(Simplified, WhatIsJustInsideStaysHidden) {
    add_ball(scene, 1, 60, {.color = {0, 0, 1, 1}});
    add_ball(scene, 0.985f, 4, {.color = {1, 0, 0, 1}});
    const auto shows_red = [](const Image& image) {
        return std::ranges::any_of(image.pixels, [](Pixel pixel) { return pixel.r > 2 * pixel.b; });
    };
    for (const int side : {24, 64, 160}) EXPECT_FALSE(shows_red(draw({}, side))) << side;
    EXPECT_TRUE(shows_red(draw({"probe.detail=4"}, 12))) << "the control";
}

INSTANTIATE_TEST_SUITE_P(, Simplified, testing::Values("splat", "ortho"), mode_name);

struct OneSided : EveryMode {
    /// High enough not to hide the origin, and facing down.
    void add_ceiling() {
        Mesh mesh = box_mesh({4, 0, 4});
        std::vector<std::uint32_t>& indices = mesh.primitives[0].indices;
        indices = {indices.begin() + 18, indices.begin() + 24};
        unwrap(scene.add_node({.transform = {{0, 6, 0}}, .mesh = unwrap(scene.add_mesh(mesh))}));
    }
    int light_on(glm::vec3 point, std::vector<std::string> changes) {
        changes.insert(changes.begin(), {"ambient.above=0.1,0.1,0.1", "ambient.below=0.1,0.1,0.1", "sun.elevation=90"});
        return at(draw(plain(changes)), point).r;
    }
};

TEST_P(OneSided, ACeilingKeepsOutTheSunAndALamp) {
    add_ceiling();
    const std::string sun = "sun.color=0.9,0.9,0.9";
    EXPECT_LT(light_on({0, 0, 0}, {sun}), 110);
    EXPECT_GT(light_on({0, 0, 0}, {sun, "shadow.two_sided=false"}), 240);
    EXPECT_FALSE(unwrap(look("classic")).shadow.two_sided);

    unwrap(scene.add_node({.transform = {{0, 12, 0}}, .light = Light{.intensity = 100}}));
    EXPECT_GT(light_on({0, 0, 0}, {"shadow.two_sided=false"}), light_on({0, 0, 0}, {}) + (is("trixel") ? -1 : 80));
}

TEST_P(OneSided, ASkyDomeAndABulbLetLightThrough) {
    if (is("trixel")) return SUCCEED() << "a dome of voxels has two sides";
    const NodeId room = add_ball(scene, -40, 8);
    EXPECT_LT(light_on({0, 0, 0}, {"sun.color=0.9,0.9,0.9"}), 110) << "the control";
    unwrap(scene.remove(room));
    add_ball(scene, -40, 8, {.unlit = true});
    EXPECT_GT(light_on({0, 0, 0}, {"sun.color=0.9,0.9,0.9"}), 240);

    unwrap(scene.set_light(add_box(scene, {0, 6, 0}, glm::vec3(2), {.emission = {1, 1, 1}}),
                           Light{.intensity = 30, .range = 20}));
    EXPECT_GT(light_on({0, 0, 0}, {}), 200);
}

INSTANTIATE_TEST_SUITE_P(, OneSided, all_modes, mode_name);

using AtRest = EveryMode;

TEST_P(AtRest, VoxelsIgnoreWhatElseIsInTheScene) {
    for (int step = 0; step < 6; ++step) block({step - 9, 0, 4 - step}, {step - 7, 1 + step, 8}, {200, 120, 60, 255});
    block({-3, 0, 9}, {-1, 3, 11}, {60, 120, 250, 128});
    const NodeId unit = block({10, 0, -11}, {11, 1, -10}, red);
    unwrap(scene.add_node({.transform = {{-5, 8, 9}}, .light = Light{.intensity = 20}}));
    for (const char* outlines : {"trixel.outlines=false", "trixel.outlines=true"}) {
        for (const double zoom : {2, 3, 4}) {
            iso.zoom = zoom;
            const auto left_half = [&] {
                Image image = draw(settings({"mode=trixel", outlines}));
                for (std::size_t index = 0; index < image.pixels.size(); ++index) {
                    if (static_cast<int>(index) % size.x > size.x / 2) image.pixels[index] = {};
                }
                return image;
            };
            unwrap(scene.set_transform(unit, {}));
            const Image alone = left_half();
            const Image whole = draw(settings({"mode=trixel", outlines}));
            unwrap(scene.set_transform(unit, {{0.5f, 0, 0}}));
            EXPECT_EQ(count_different(alone, left_half()), 0) << "a step, at zoom " << zoom;
            EXPECT_NE(whole, draw(settings({"mode=trixel", outlines}))) << "the control";
            unwrap(scene.set_transform(unit, {}));
            const NodeId far = unwrap(scene.add_node({.transform = {{300, 5, -300}}, .shape = Shape()}));
            EXPECT_EQ(count_different(alone, left_half()), 0) << "a shape, at zoom " << zoom;
            unwrap(scene.remove(far));
        }
    }
}

TEST_P(AtRest, ShadowsAndGlassKeepToACanvas) {
    const NodeId holder = unwrap(scene.add_node({.canvas = Canvas()}));
    for (const NodeId id : {block({0, 0, 0}, {2, 5, 2}), block({-4, 0, 4}, {-2, 2, 6}, {255, 0, 0, 128})})
        unwrap(scene.set_parent(id, holder));
    unwrap(scene.set_transform(holder, {{3, 0, -3}}));
    const Image moved = draw(settings({"mode=trixel"}));
    unwrap(scene.set_transform(holder, {}));
    unwrap(scene.set_canvas(holder, Canvas{.offset = {6, 0}}));
    EXPECT_EQ(count_different(moved, draw(settings({"mode=trixel"}))), 0);
}

INSTANTIATE_TEST_SUITE_P(, AtRest, testing::Values("trixel"), mode_name);

MATCHER_P2(Spans, least, greatest, "") {
    return arg && glm::distance(arg->min, glm::vec3(least)) < 0.01f &&
           glm::distance(arg->max, glm::vec3(greatest)) < 0.01f;
}

TEST(Subject, IsATownAndNotItsPlainEvenInOneMesh) {
    Primitive all;
    const auto add = [&](glm::vec3 center, glm::vec3 size) {
        const Primitive box = box_mesh(size).primitives[0];
        for (const std::uint32_t index : box.indices) all.indices.push_back(index + all.vertices.size());
        for (Vertex vertex : box.vertices) all.vertices.push_back({vertex.position + center});
    };
    add({0, -1, 0}, {2000, 2, 2000});
    for (const float x : {100, 115, 130}) add({x, 5, 50}, glm::vec3(10));
    add({-700, 1, 400}, glm::vec3(2));
    Scene scene;
    unwrap(scene.add_node({.mesh = unwrap(scene.add_mesh({{all}}))}));
    EXPECT_THAT(scene.subject(), Spans(glm::vec3(95, 0, 45), glm::vec3(135, 10, 55)));
}

TEST(Subject, LeavesOutStraysAndDomesButNotWhatMovesOrMatters) {
    Scene scene;
    add_box(scene, {0, 0, 0}, glm::vec3(10));
    add_box(scene, {7, 0, 0}, glm::vec3(1));
    EXPECT_FALSE(scene.subject()) << "it is near";
    const NodeId stray = add_box(scene, {0, 0, 25}, glm::vec3(1));
    const auto building = Spans(glm::vec3(-5), glm::vec3(7.5, 5, 5));
    EXPECT_THAT(scene.subject(), building);
    unwrap(scene.add_animation({"roll", {{stray, Track::Property::translation, {}, {0, 1}, {0, 0, 25, 0, 0, 26}}}}));
    EXPECT_FALSE(scene.subject()) << "it moves";
    unwrap(scene.remove(stray));
    const NodeId twin = add_box(scene, {0, 0, 40}, glm::vec3(8));
    EXPECT_FALSE(scene.subject()) << "it is large";
    unwrap(scene.remove(twin));
    add_ball(scene, -500, 8, {.unlit = true});
    EXPECT_THAT(scene.subject(), building);
}

TEST(Subject, KeepsATableUnderItsVaseAndATileUnderItsTree) {
    for (const float depth : {1.0f, 0.1f}) {
        Scene scene;
        add_box(scene, {0, -depth / 2, 0}, {2, depth, 2});
        add_box(scene, {0, 0.5f, 0}, {depth < 1 ? 0.4f : 0.1f, 1, 0.1f});
        EXPECT_FALSE(scene.subject()) << depth;
    }
}

double share_of(const Image& image, Pixel color) {
    return static_cast<double>(std::ranges::count(image.pixels, color)) / static_cast<double>(image.pixels.size());
}

TEST_F(Program, FramesTheSubjectInEveryModeUnlessToldNotTo) {
    folder.write("a.toml",
                 "version = 1\n[[node]]\nbox = {size = [60, 0.01, 60]}\n[[node]]\nposition = [9, 3, 9]\nbox = {size = "
                 "6, color = '#ff0000'}\n");
    for (const std::string options :
         {"--mode splat", "--mode ortho", "--mode trixel", "--turntable 2 --frames 20:21"}) {
        render("a.toml --look unlit -o a.png " + options);
        EXPECT_GT(share_of(image("a.png"), red), 0.08) << options;
        render("a.toml --look unlit -o a.png --frame-all " + options);
        EXPECT_LT(share_of(image("a.png"), red), 0.03) << options;
    }
}

TEST_F(Program, ALargeVoxelModelFitsATinyPicture) {
    folder.write("a.toml", "version = 1\n[[node]]\nshape = {size = 400}\n");
    for (const std::string input : {"a.toml --mode trixel", "demo:swarm"}) {
        ASSERT_EQ(run("render --size 40x40 --transparent -o a.png " + input), 0) << err;
        const Bounds shown = covered(image("a.png"));
        EXPECT_GT(std::min(shown.min.x, shown.min.y), 0) << input;
        EXPECT_THAT(std::max(shown.max.x, shown.max.y), testing::AllOf(testing::Lt(39), testing::Gt(26))) << input;
    }
}

TEST_F(Program, ALookIsObeyedWhereItSaysTheUsual) {
    folder.write("a.toml",
                 "version = 1\n[[node]]\nshape = {kind = 'sphere', size = 12}\n[[node]]\nbox = {size = [20, 1, 20]}\n");
    const auto sheet = [&](const std::string& options) {
        EXPECT_EQ(run("sheet a.toml --size 32x32 --directions 1 -o a.png " + options), 0) << err;
        return image("a.png");
    };
    const Image plain = sheet("");
    for (const std::string setting :
         {"sun.azimuth=-18", "posterize.bands=32", "shadow.size=1536", "output.transparent=false"}) {
        folder.write("base.toml", "version = 1\n[settings]\n" + setting);
        folder.write("look.toml", "version = 1\nlook = 'base.toml'");
        EXPECT_EQ(sheet("--look look.toml"), sheet("--set " + setting)) << setting;
        EXPECT_NE(image("a.png"), plain) << setting;
    }
    ASSERT_EQ(run("settings -o saved.toml"), 0);
    EXPECT_EQ(sheet("--look saved.toml").at(0, 0).a, 0);

    folder.write("cube.vox", single_voxel_file);
    folder.write("look.toml", "version = 1\n[settings]\nmode = 'splat'");
    render("cube.vox --look look.toml -o look.png");
    render("cube.vox --mode splat -o option.png");
    EXPECT_EQ(image("look.png"), image("option.png"));
}

TEST_F(Program, ABatchSharesThePaletteThatItDerives) {
    folder.write("a.toml", "version = 1\n[[node]]\nbox = {color = '#e02020'}\n");
    folder.write("b.toml", "version = 1\n[[node]]\nbox = {color = '#2020e0'}\n");
    for (const std::string command : {"render --transparent", "sheet"}) {
        EXPECT_EQ(run(command + " a.toml absent.glb b.toml --size 32x32 --palette 4 -o {name}.png"), 1);
        ColorCensus both;
        for (const char* name : {"a.png", "b.png"}) both.add(image(name));
        EXPECT_EQ(both.palette(99).size(), 4) << command;
        EXPECT_GT(image("a.png").at(16, 20).r, image("b.png").at(16, 20).r + 50) << command;
    }
}

TEST_F(Program, ScriptsAndParticlesPlayInSheetsAndWithinOtherScenes) {
    folder.write("swarm.toml", "version = 1\n[[node]]\nmodel = 'demo:swarm'\n[settings]\nmode = 'trixel'");
    folder.write("fire.toml",
                 "version = 1\n[[node]]\nbox = {}\nsprite = {pixel = 0.2}\nemitter = {lifetime = 3, area = 1.2}");
    for (const std::string input : {"demo:swarm", "swarm.toml", "fire.toml"}) {
        ASSERT_EQ(run("sheet --size 80x80 --directions 1 --fps 1 --pack -o a.png " + input), 0) << err;
        const json frames = document("a.json")["frames"];
        ASSERT_EQ(frames.size(), 3) << input;
        EXPECT_NE(frames[0]["frame"], frames[1]["frame"]) << input;
    }
    const std::string slider = "[[node]]\nbox = {}\nkeys = [{time = 0}, {time = 1, position = [1, 0, 0]}]\n";
    folder.write("two.toml", "version = 1\n" + slider + slider);
    EXPECT_EQ(
        unwrap(load_scene(folder.write("outer.toml", "version = 1\n[[node]]\nmodel = 'two.toml'"))).playing.size(), 2);
}

TEST(CameraPaths, ZoomInOrthoAndTrixelModes) {
    const Folder folder;
    LoadedScene loaded = unwrap(load_scene(folder.write("a.toml", R"(version = 1
        scale = 2
        [[node]]
        camera = {height = 4}
        keys = [{time = 0, height = 4}, {time = 2, height = 8}]
        [[node]]
        camera = {zoom = 1}
        keys = [{time = 0, zoom = 1}, {time = 1, zoom = 3, position = [1, 2, 3], rotation = [225, 30, 0]}, {time = 2}]
        )")));
    for (const AnimationId id : loaded.playing) unwrap(loaded.scene.pose(id, Seconds(1)));
    EXPECT_EQ(unwrap(loaded.scene.camera(loaded.cameras[0].node)).height, 12);
    EXPECT_EQ(unwrap(loaded.scene.iso_camera(loaded.cameras[1].node)), (IsoCamera{{6, 2, 4}, 2, 3}));
}

}  // namespace
}  // namespace tessera::test
