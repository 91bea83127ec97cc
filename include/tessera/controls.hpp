#pragma once

#include <filesystem>
#include <set>

#include "tessera/animation.hpp"
#include "tessera/camera.hpp"
#include "tessera/iso.hpp"

namespace tessera {

/// Keys by their place on a US keyboard, and mouse buttons.
// clang-format off
enum class Key {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    n0, n1, n2, n3, n4, n5, n6, n7, n8, n9,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    space, tab, escape, shift, control, alt, enter, backspace, left, right, up, down,
    mouse_left, mouse_right, mouse_middle,
};
// clang-format on

/// What the user did since the last frame.
struct Input {
    std::set<Key> held;
    std::vector<Key> pressed;                      ///< In order.
    glm::vec2 motion{0};                           ///< Of the mouse, in pixels, right and down.
    float wheel = 0;                               ///< Notches away from the user.
    bool captured = false;                         ///< The pointer is hidden and its motion is unlimited.
    glm::vec2 pointer{0};                          ///< Pixels from the top left of the picture.
    std::vector<std::filesystem::path> dropped{};  ///< Onto the window.
    bool stirred = false;                          ///< Anything at all happened to the window, its widgets included.
};

/// First-person flight: W A S D, Space and Shift move, Control hurries, and a captured mouse looks.
struct FlyControl {
    float speed = 5;             ///< Units a second.
    float hurry = 3;             ///< Multiplies the speed.
    float sensitivity = 0.002f;  ///< Radians a pixel.

    [[nodiscard]] Camera apply(Camera camera, const Input& input, Seconds elapsed) const;
};

/// Circles the camera's focus: the left button turns, the others pan, and the wheel zooms.
struct OrbitControl {
    float sensitivity = 0.006f;  ///< Radians a pixel.
    float zoom_step = 1.12f;     ///< The change in distance for one notch.

    [[nodiscard]] Camera apply(Camera camera, const Input& input) const;
};

/// For trixel mode: any button drags, the wheel zooms at the pointer, and A and D make quarter turns.
struct PanZoomControl {
    glm::ivec2 size{1280, 720};  ///< Of the view, in pixels.
    int scale = 1;               ///< Its `trixel.scale`.

    [[nodiscard]] IsoCamera apply(IsoCamera camera, const Input& input) const;
};

}  // namespace tessera
