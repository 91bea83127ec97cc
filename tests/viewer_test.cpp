// Drives `tessera view` through an X server with real key and mouse events.
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "support.hpp"

// X11 defines macros with common names, so it comes last.
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>

namespace tessera::test {
namespace {

using Screenshot = std::vector<unsigned long>;

struct Viewer : testing::Test {
    void open(std::vector<std::string> arguments) {
        ASSERT_NE(display, nullptr) << "these tests need a display; ctest gives them one with xvfb-run";
        arguments.insert(arguments.begin(), {TESSERA_PROGRAM, "view", "--validate", "--size=480x270",
                                             "--set=sun.orbit=0", "--hide=orange", "--set=probe.size=128"});
        std::vector<char*> words;
        words.reserve(arguments.size() + 1);
        for (std::string& argument : arguments) words.push_back(argument.data());
        words.push_back(nullptr);
        ASSERT_EQ(posix_spawn(&process, TESSERA_PROGRAM, nullptr, nullptr, words.data(), environ), 0);
        ASSERT_TRUE(eventually([&] { return find_window(); }));
        XSetInputFocus(display, window, RevertToParent, CurrentTime);
        XWarpPointer(display, None, window, 0, 0, 0, 0, 240, 135);
        ASSERT_TRUE(eventually([&] { return screenshot().back() != 0; }));
        const Screenshot with_readout = screenshot();
        tap(XK_h);
        ASSERT_TRUE(eventually([&] { return screenshot()[0] != with_readout[0]; }));
    }

    void TearDown() override {
        if (process != 0) {
            if (window != 0) tap(XK_q);
            int status = -1;
            if (!eventually([&] { return waitpid(process, &status, WNOHANG) != 0; })) kill(process, SIGKILL);
            EXPECT_EQ(status, 0) << "the viewer must quit cleanly, with no message from the validation layers";
        }
        if (display) XCloseDisplay(display);
    }

    /// The limit only ends a test that has already failed.
    static bool eventually(const std::function<bool()>& condition) {
        for (int attempt = 0; attempt < 3000; ++attempt, std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
            if (condition()) return true;
        }
        return false;
    }

    bool find_window() {
        ::Window root = 0;
        ::Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display, DefaultRootWindow(display), &root, &root, &children, &count);
        for (unsigned index = 0; index < count; ++index) {
            if (attributes(children[index]).map_state == IsViewable) window = children[index];
        }
        XFree(children);
        return window != 0;
    }

    [[nodiscard]] XWindowAttributes attributes(::Window of) const {
        XWindowAttributes found{};
        XGetWindowAttributes(display, of, &found);
        return found;
    }

    [[nodiscard]] Screenshot screenshot() const {
        const XWindowAttributes size = attributes(window);
        XImage* image = XGetImage(display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
        Screenshot pixels(static_cast<std::size_t>(size.width) * size.height);
        for (int index = 0; index < std::ssize(pixels); ++index)
            pixels[index] = XGetPixel(image, index % size.width, index / size.width) & 0xffffff;
        XDestroyImage(image);
        return pixels;
    }

    [[nodiscard]] bool titled(const std::string& text) const {
        return eventually([&] {
            char* name = nullptr;
            XFetchName(display, window, &name);
            const bool found = name && std::string_view(name).find(text) != std::string::npos;
            XFree(name);
            return found;
        });
    }

    void hold(KeySym key, bool down) const {
        constexpr int delay_ms = 5;  // GLFW takes two presses in one millisecond for one.
        XTestFakeKeyEvent(display, XKeysymToKeycode(display, key), down ? True : False, delay_ms);
        XSync(display, False);
    }
    void tap(KeySym key) const {
        for (const bool down : {true, false}) hold(key, down);
    }
    void click(unsigned button) const {
        for (const int down : {True, False}) XTestFakeButtonEvent(display, button, down, CurrentTime);
    }

    void drag(glm::ivec2 from) const {
        XWarpPointer(display, None, window, 0, 0, 0, 0, from.x, from.y);
        XTestFakeButtonEvent(display, Button1, True, CurrentTime);
        XTestFakeRelativeMotionEvent(display, 30, 0, CurrentTime);
        XTestFakeButtonEvent(display, Button1, False, CurrentTime);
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

    Display* display = XOpenDisplay(nullptr);
    pid_t process = 0;
    ::Window window = 0;
};

TEST_F(Viewer, FliesByKeysAndLooksByMouse) {
    ASSERT_NO_FATAL_FAILURE(open({}));
    EXPECT_TRUE(titled("demo:boxes - splat - fly"));
    for (const KeySym key : {XK_w, XK_a, XK_space}) expect_moves_camera([&] { tap(key); });
    expect_moves_camera([&] {
        click(Button1);
        XTestFakeRelativeMotionEvent(display, 15, 4, CurrentTime);
    });
}

TEST_F(Viewer, OrbitsAFramedModel) {
    ASSERT_NO_FATAL_FAILURE(open({"--yaw=20"}));
    EXPECT_TRUE(titled("orbit"));
    expect_moves_camera([&] { click(Button4); });
    expect_moves_camera([&] { drag({240, 135}); });
    tap(XK_c);
    EXPECT_TRUE(titled("fly"));
}

TEST_F(Viewer, PansZoomsTurnsAndHighlightsTrixels) {
    // One voxel of the default palette.
    const Folder folder;
    using namespace std::string_view_literals;
    const auto bytes =
        "VOX \x96\0\0\0MAIN\0\0\0\0,\0\0\0SIZE\f\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0XYZI\b\0\0\0\0\0\0\0\1\0\0\0\0\0\0P"sv;
    ASSERT_NO_FATAL_FAILURE(open({folder.write("cube.vox", bytes), "--zoom=16"}));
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
    ASSERT_NO_FATAL_FAILURE(open({}));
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
    ASSERT_NO_FATAL_FAILURE(open({}));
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

}  // namespace
}  // namespace tessera::test
