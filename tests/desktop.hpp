// Drives a program through an X server, with real key and mouse events.
#pragma once

#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "program.hpp"

// X11 defines macros with common names, so it comes last.
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>

namespace tessera::test {

using Screenshot = std::vector<unsigned long>;

struct Desktop : Program {
    /// Starts a program in the test's folder, and waits for its first picture.
    void launch(const std::string& command) {
        ASSERT_NE(display, nullptr) << "these tests need a display; ctest gives them one with xvfb-run";
        std::array<std::string, 3> words{"sh", "-c",
                                         fmt::format("cd '{}' && exec {} 2>log.txt", folder.path.string(), command)};
        std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data()};
        ASSERT_EQ(posix_spawnp(&process, "sh", nullptr, nullptr, arguments.data(), environ), 0);
        ASSERT_TRUE(eventually([&] { return find_window(); })) << log();
        XSetInputFocus(display, window, RevertToParent, CurrentTime);
        XWarpPointer(display, None, window, 0, 0, 0, 0, 240, 135);
        ASSERT_TRUE(eventually([&] { return screenshot().back() != 0; })) << log();
    }

    [[nodiscard]] std::string log() const { return read_text(folder.path / "log.txt"); }
    [[nodiscard]] bool logs(const std::string& text) const {
        return eventually([&] { return log().find(text) != std::string::npos; });
    }

    void TearDown() override {
        if (process != 0) {
            if (window != 0) tap(XK_q);
            int status = -1;
            if (!eventually([&] { return waitpid(process, &status, WNOHANG) != 0; })) kill(process, SIGKILL);
            EXPECT_EQ(status, 0) << "it must quit cleanly, with no message from the validation layers: " << log();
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

    /// Drags a file onto the window, by the XDND protocol.
    void drop(const fs::path& file) const {
        const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
        const ::Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
        XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
        const auto send = [&](const char* type, long first, long second) {
            XEvent event{.xclient = {.type = ClientMessage,
                                     .window = window,
                                     .message_type = atom(type),
                                     .format = 32,
                                     .data = {.l = {static_cast<long>(source), first, second}}}};
            XSendEvent(display, window, False, 0, &event);
        };
        send("XdndEnter", 5L << 24, static_cast<long>(atom("text/uri-list")));
        send("XdndDrop", 0, CurrentTime);
        XEvent event;
        ASSERT_TRUE(eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; }));
        const XSelectionRequestEvent asked = event.xselectionrequest;
        const std::string uri = fmt::format("file://{}\r\n", file.string());
        XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
        event.xselection = {SelectionNotify, 0,         True, display, asked.requestor, asked.selection, asked.target,
                            asked.property,  asked.time};
        XSendEvent(display, asked.requestor, False, 0, &event);
        XSync(display, False);
    }

    Display* display = XOpenDisplay(nullptr);
    pid_t process = 0;
    ::Window window = 0;
};

}  // namespace tessera::test
