// The programs that open a window.
#include <tessera/game.hpp>

#include "desktop.hpp"

namespace tessera::test {
namespace {

std::string passing_shader(const std::string& swizzle) {
    return "#version 450\nlayout(binding = 0) uniform sampler2D picture;\nlayout(location = 0) out vec4 pixel;\n"
           "void main() { pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0)." +
           swizzle + "; }\n";
}

struct Viewer : Desktop {
    void open(const std::string& arguments) {
        ASSERT_NO_FATAL_FAILURE(
            launch("'" TESSERA_PROGRAM
                   "' view --validate --size=480x270 --set=sun.orbit=0 --hide=orange --set=probe.size=128 " +
                   arguments));
        const Screenshot with_readout = screenshot();
        tap(XK_h);
        ASSERT_TRUE(eventually([&] { return screenshot()[0] != with_readout[0]; }));
    }

    [[nodiscard]] bool shows(unsigned long color) const {
        return eventually([&] { return std::ranges::count(screenshot(), color) > 500; });
    }

    /// Repeats `input` until the picture changes, then expects R to bring the first one back.
    void expect_moves_camera(const std::function<void()>& input) const {
        const Screenshot before = screenshot();
        EXPECT_TRUE(eventually([&] {
            input();
            return screenshot() != before;
        }));
        EXPECT_TRUE(eventually([&] {
            tap(XK_r);
            return screenshot() == before;
        }));
    }
};

TEST_F(Viewer, FliesByKeysAndLooksByMouse) {
    ASSERT_NO_FATAL_FAILURE(open(""));
    EXPECT_TRUE(titled("demo:boxes - splat - fly"));
    for (const KeySym key : {XK_w, XK_a, XK_space}) expect_moves_camera([&] { tap(key); });
    expect_moves_camera([&] {
        click(Button1);
        XTestFakeRelativeMotionEvent(display, 15, 4, CurrentTime);
    });
}

TEST_F(Viewer, OrbitsAFramedModel) {
    ASSERT_NO_FATAL_FAILURE(open("--yaw=20"));
    EXPECT_TRUE(titled("orbit"));
    expect_moves_camera([&] { click(Button4); });
    expect_moves_camera([&] { drag({240, 135}); });
    tap(XK_c);
    EXPECT_TRUE(titled("fly"));
}

TEST_F(Viewer, PansZoomsTurnsAndHighlightsTrixels) {
    ASSERT_NO_FATAL_FAILURE(open(folder.write("cube.vox", single_voxel_file).filename().string() + " --zoom=16"));
    EXPECT_TRUE(titled("yaw 45 zoom 16"));
    const auto highlighted = [&] { return std::ranges::count(screenshot(), 0xffec50) > 20; };
    EXPECT_TRUE(eventually(highlighted));
    XWarpPointer(display, None, window, 0, 0, 0, 0, 20, 250);
    EXPECT_TRUE(eventually([&] { return !highlighted(); }));
    expect_moves_camera([&] { drag({20, 250}); });
    click(Button4);
    tap(XK_d);
    EXPECT_TRUE(titled("yaw 135 zoom 24"));
}

TEST_F(Viewer, TabsThroughEveryView) {
    ASSERT_NO_FATAL_FAILURE(open(""));
    const Screenshot first = screenshot();
    const std::vector<std::pair<KeySym, std::string>> steps{
        {XK_Tab, "forward"}, {XK_Tab, "albedo"}, {XK_Tab, "normal"}, {XK_Tab, "distance"}, {XK_Tab, "edges"},
        {XK_Tab, "lit"},     {XK_4, "face ny"},  {XK_Tab, "source"}, {XK_Tab, "splat"}};
    for (const auto& [key, name] : steps) {
        const Screenshot before = screenshot();
        tap(key);
        EXPECT_TRUE(titled(name)) << name;
        EXPECT_TRUE(eventually([&] { return screenshot() != before; })) << name;
    }
    EXPECT_TRUE(eventually([&] { return screenshot() == first; }));
    for (const KeySym key : {XK_7, XK_Tab, XK_Tab}) tap(key);
    EXPECT_TRUE(titled("previous probe"));
}

TEST_F(Viewer, ShowsWhatTheLibraryDrawsAfterAResize) {
    ASSERT_NO_FATAL_FAILURE(open(""));
    LoadedScene demo = unwrap(load_scene("demo:boxes"));
    unwrap(demo.scene.set_visible(demo.scene.nodes()[7], false));
    Settings same;
    same.probe.size = 128;
    Screenshot expected;
    for (const Pixel pixel :
         unwrap(make_view(same, {601, 200}).render(demo.scene, unwrap(demo.scene.camera(demo.cameras[0].node))))
             .pixels) {
        expected.push_back(pixel.r << 16 | pixel.g << 8 | pixel.b);
    }
    XResizeWindow(display, window, 601, 200);
    EXPECT_TRUE(eventually([&] { return screenshot() == expected; }));
}

const std::string red_cube = "version = 1\nlook = \"unlit\"\n[[node]]\nbox = {size = 1, color = \"#ff0000\"}\n";

TEST_F(Viewer, ReloadsWhatIsSavedAndKeepsTheLastGoodPicture) {
    folder.write("cube.toml", red_cube);
    folder.write("tint.frag", passing_shader("rgba"));
    ASSERT_NO_FATAL_FAILURE(open("cube.toml --stage tint.frag"));
    EXPECT_TRUE(shows(0xff0000));
    const unsigned long corner = screenshot()[0];
    folder.write("cube.toml", "version = 1\n[[node]]\nbx = 1\n");
    EXPECT_TRUE(logs("line 3"));
    EXPECT_TRUE(eventually([&] { return screenshot()[0] != corner; })) << "the error shows";
    EXPECT_TRUE(shows(0xff0000));
    folder.write("cube.toml", red_cube);
    folder.write("tint.frag", passing_shader("grba"));
    EXPECT_TRUE(shows(0x00ff00));
}

TEST_F(Viewer, TakesDroppedFilesAndSwitchesMode) {
    ASSERT_NO_FATAL_FAILURE(open(""));
    drop(folder.write("cube.toml", red_cube));
    EXPECT_TRUE(titled("cube.toml - splat"));
    drop(folder.write("inks.hex", "e01010\nffffff\n"));
    EXPECT_TRUE(shows(0xe01010));
    folder.write("inks.hex", "d02020\nffffff\n\n");
    EXPECT_TRUE(shows(0xd02020));
    for (const char* mode : {"trixel", "ortho", "splat"}) {
        tap(XK_m);
        EXPECT_TRUE(titled(mode));
        EXPECT_TRUE(shows(0xd02020));
    }
}

TEST_F(Viewer, SavesAPictureALookAndAPathThatRenderPlays) {
    write_walk();
    ASSERT_NO_FATAL_FAILURE(open("walk.glb --mode forward"));
    tap(XK_k);
    const Screenshot start = screenshot();
    EXPECT_TRUE(eventually([&] {
        tap(XK_s);
        return screenshot() != start;
    }));
    for (const KeySym key : {XK_Return, XK_k, XK_l, XK_p}) tap(key);
    ASSERT_TRUE(logs("saved walk-picture.png")) << log();
    EXPECT_EQ(unwrap(load_look(folder.path / "walk-look.toml")).probe.size, 128);

    const float end = unwrap(read_scene_file(folder.path / "walk-path.toml")).nodes.at(0).keys.back().time;
    ASSERT_EQ(run(fmt::format("render walk-path.toml --size 480x270 --fps {} --frames 1:2 -o end.png", 1.0 / end)), 0)
        << err;
    EXPECT_LT(count_different(image("end.png"), image("walk-picture.png"), 2), 480 * 270 / 100);
}

TEST_F(Viewer, RecordsZoomsInOrthoAndTrixelModes) {
    folder.write("a.toml", "version = 1\n[[node]]\nbox = {size = [3, 1, 2]}\n[settings]\nmode = 'ortho'\n");
    folder.write("a-picture_normal.png", "Someone's own.");
    ASSERT_NO_FATAL_FAILURE(open("a.toml"));
    for (const std::string number : {"", "2"}) {
        if (!number.empty()) tap(XK_m), tap(XK_m);
        EXPECT_TRUE(titled(number.empty() ? "ortho" : "trixel"));
        tap(XK_k);
        const auto before = screenshot();
        click(Button4);
        EXPECT_TRUE(eventually([&] { return screenshot() != before; }));
        for (const KeySym key : {XK_k, XK_p}) tap(key);
        const std::string picture = number.empty() ? "a-picture2.png" : "a-picture3.png";
        ASSERT_TRUE(logs("saved " + picture)) << log();

        const std::string path = "a-path" + number + ".toml";
        const float end = unwrap(read_scene_file(folder.path / path)).nodes.at(0).keys.back().time;
        ASSERT_EQ(run(fmt::format("render {} --size 480x270 --fps {} --frames 1:2 -o end.png", path, 1.0 / end)), 0)
            << err;
        EXPECT_LT(count_different(image("end.png"), image(picture), 2), 480 * 270 / 200) << path;
    }
}

/// The example game, in a folder where it can be edited.
struct Games : Desktop {
    Games() { fs::copy(TESSERA_SOURCE "/examples/walk", folder.path); }

    void edit(const std::string& file, const std::string& from, const std::string& to) {
        std::string text = read_text(folder.path / file);
        folder.write(file, text.replace(text.find(from), from.size(), to));
    }
    void rebuild() { ASSERT_EQ(shell(TESSERA_MODULE_COMPILER " walk.cpp -o walk.so"), 0) << err; }

    void find_a_gem(const std::string& title) const {
        hold(XK_w, true);
        EXPECT_TRUE(titled(title)) << log();
        hold(XK_w, false);
    }
};

TEST_F(Games, KeepTheirStateThroughReloadsAndFaults) {
    fs::copy(TESSERA_WALK_MODULE, folder.path / "walk.so");
    edit("look.toml", "[settings]", "[settings]\nprobe.size = 96");
    ASSERT_NO_FATAL_FAILURE(launch("'" TESSERA_PROGRAM "' play walk.so --validate --size 320x180"));
    find_a_gem("Gems found: 1");

    edit("walk.cpp", "Gems found", "Jewels");
    rebuild();
    EXPECT_TRUE(titled("Jewels: 1")) << log();

    const std::string module = read_text(folder.path / "walk.so");
    folder.write("walk.so", module.substr(0, module.size() / 20));
    EXPECT_TRUE(logs("walk.so: "));
    folder.write("vignette.frag", passing_shader("rgba").replace(0, 0, "nonsense\n"));
    EXPECT_TRUE(logs("vignette.frag:1"));
    EXPECT_TRUE(titled("Jewels: 1"));
    folder.write("vignette.frag", passing_shader("aaaa"));
    EXPECT_TRUE(eventually([&] { return screenshot().back() == 0xffffff; }));
    folder.write("vignette.frag", passing_shader("rgba"));
    edit("garden.toml", "color = \"#d2b98a\"", "color = \"#ff00ff\", unlit = true");
    EXPECT_TRUE(eventually([&] { return (screenshot().end()[-160] & 0xf0f0f0) == 0xf000f0; }));
    EXPECT_TRUE(titled("Jewels: 1"));

    edit("walk.cpp", "int found = 0;", "double spare = 0; int found = 10;");
    rebuild();
    EXPECT_TRUE(titled("Jewels: 10")) << log();
    find_a_gem("Jewels: 11");
    tap(XK_F5);
    EXPECT_TRUE(titled("Jewels: 10"));
}

TEST_F(Games, KeepWhatHangsOnAModelThroughItsReload) {
    const auto save = [&](const std::string& nodes) { return folder.write("hero.toml", "version = 1\n" + nodes); };
    const auto part = [](const std::string& name, int height) {
        return fmt::format("[[node]]\nname = \"{}\"\nposition = [0, {}, 0]\nbox = {{size = 1}}\n", name, height);
    };
    Window shown = unwrap(Window::open({.size = {64, 64}, .renderer = validated()}));
    View view = unwrap(shown.renderer().create_view());
    Game game(shown, view);
    const NodeId hero = unwrap(game.add_model(save(part("hand", 1) + part("hat", 2) + part("tail", 3))));
    const NodeId sword = unwrap(game.scene.add_node({.parent = unwrap(game.part(hero, "hand"))}));
    const NodeId ribbon = unwrap(game.scene.add_node({.parent = unwrap(game.part(hero, "tail"))}));
    unwrap(game.scene.set_visible(unwrap(game.part(hero, "hat")), false));

    save(part("hat", 6) + part("hand", 5));
    ASSERT_TRUE(eventually([&] { return game.refresh().empty() && !game.part(hero, "tail"); }));
    EXPECT_THAT(error_of(game.part(hero, "tail")), HasSubstr("hero.toml: no node is named \"tail\""));
    EXPECT_EQ(unwrap(game.scene.world_from_node(sword))[3].y, 5);
    EXPECT_EQ(unwrap(game.scene.node(ribbon)).parent, hero);
    EXPECT_FALSE(unwrap(game.scene.node(unwrap(game.part(hero, "hat")))).visible);
    EXPECT_EQ(game.scene.nodes().size(), 5);

    save("[[node]]\nbx = 1\n");
    EXPECT_TRUE(eventually([&] { return game.refresh().find("line 3") != std::string::npos; }));
    EXPECT_EQ(unwrap(game.scene.node(sword)).parent, unwrap(game.part(hero, "hand")));
}

TEST_F(Games, RunAsOneProgram) {
    ASSERT_NO_FATAL_FAILURE(launch("'" TESSERA_EXAMPLES "/walk_release'"));
    find_a_gem("Gems found: 1");
}

TEST_F(Games, TheBuilderBuildsWhereItIsClicked) {
    ASSERT_NO_FATAL_FAILURE(launch("'" TESSERA_EXAMPLES "/builder'"));
    XWarpPointer(display, None, window, 0, 0, 0, 0, 400, 300);
    click(Button1);
    EXPECT_TRUE(titled("Blocks: 1"));
}

}  // namespace
}  // namespace tessera::test
