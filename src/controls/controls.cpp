#include "tessera/controls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tessera {
namespace {

/// Turns right and down by `angles`, stopping just short of straight up or down.
glm::quat turned(const glm::quat& rotation, glm::vec2 angles) {
    if (angles == glm::vec2(0)) return rotation;
    constexpr float steepest = 0.49f * std::numbers::pi_v<float>;
    const glm::vec3 right = rotation * glm::vec3(1, 0, 0);
    const float yaw = std::atan2(-right.z, right.x);
    const float pitch = std::asin(std::clamp((rotation * glm::vec3(0, 0, 1)).y, -1.0f, 1.0f));
    return camera_rotation(yaw - angles.x, std::clamp(pitch + angles.y, -steepest, steepest));
}

}  // namespace

Camera FlyControl::apply(Camera camera, const Input& input, Seconds elapsed) const {
    if (input.captured) camera.rotation = turned(camera.rotation, input.motion * sensitivity);

    const auto axis = [&](Key more, Key less) {
        return static_cast<float>(input.held.count(more)) - static_cast<float>(input.held.count(less));
    };
    const glm::vec3 wish = camera.rotation * glm::vec3(axis(Key::d, Key::a), 0, axis(Key::s, Key::w)) +
                           glm::vec3(0, axis(Key::space, Key::shift), 0);
    if (glm::length(wish) > 1e-3f) {
        const float pace = input.held.contains(Key::control) ? speed * hurry : speed;
        camera.position += glm::normalize(wish) * pace * static_cast<float>(elapsed.count());
    }
    return camera;
}

Camera OrbitControl::apply(Camera camera, const Input& input) const {
    const bool turning = input.held.contains(Key::mouse_left);
    const bool panning = input.held.contains(Key::mouse_right) || input.held.contains(Key::mouse_middle);
    if (input.wheel == 0 && (!(turning || panning) || input.motion == glm::vec2(0))) return camera;

    glm::vec3 target = camera.position + camera.forward() * camera.focus;
    const glm::vec2 angles = input.motion * sensitivity;
    if (turning) camera.rotation = turned(camera.rotation, angles);
    if (panning) target += camera.rotation * glm::vec3(-angles.x, angles.y, 0) * (camera.focus * camera.fov_y / 4);
    const float zoom = std::pow(zoom_step, -input.wheel);
    camera.focus *= zoom;
    camera.height *= zoom;
    camera.position = target - camera.forward() * camera.focus;
    return camera;
}

IsoCamera PanZoomControl::apply(IsoCamera camera, const Input& input) const {
    const auto step_for = [&](glm::dvec2 pixels) { return camera.step_for(pixels / static_cast<double>(scale)); };
    if (input.held.lower_bound(Key::mouse_left) != input.held.end()) camera.target -= step_for(input.motion);

    if (input.wheel != 0) {
        constexpr std::array zooms{0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0};
        const auto notches = static_cast<int>(std::copysign(std::ceil(std::abs(input.wheel)), input.wheel));
        // From between two of these, one notch reaches the nearer in its direction.
        const auto from =
            notches > 0 ? std::ranges::upper_bound(zooms, camera.zoom) : std::ranges::lower_bound(zooms, camera.zoom);
        const auto chosen = from - zooms.begin() + (notches > 0 ? notches - 1 : notches);
        const glm::dvec2 from_center = input.pointer - glm::vec2(size / 2);
        const glm::dvec3 under_pointer = camera.target + step_for(from_center);
        camera.zoom =
            chosen < 0 ? std::min(camera.zoom, zooms[0]) : zooms[std::min<std::size_t>(chosen, zooms.size() - 1)];
        camera.target = under_pointer - step_for(from_center);
    }
    for (const Key key : input.pressed)
        camera.turns = (camera.turns + (key == Key::d ? 1 : 0) - (key == Key::a ? 1 : 0)) & 3;
    return camera;
}

}  // namespace tessera
