#include "viewer/steering.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cli {

using namespace tessera;

void Steering::reset(const AnyCamera& scripted, const Scene& scene) {
    camera_ = scripted;
    taken_over_ = false;
    window_.capture_mouse(false);
    if (isometric()) return;
    first_focus_ = std::get<Camera>(camera_).focus;
    orbiting_ = first_focus_ > 0 || std::get<Camera>(camera_).height > 0;
    // A few seconds to reach a model, or a walking pace in a world.
    const float radius = scene.bounds().radius();
    fly_.speed =
        first_focus_ > 0 ? first_focus_ / 3 : std::clamp(FlyControl().speed, radius / 100, std::max(radius, 1e-6f));
}

void Steering::toggle_orbit(const Scene& scene) {
    auto& camera = std::get<Camera>(camera_);
    orbiting_ = !orbiting_;
    if (!orbiting_) {
        camera.focus = first_focus_;
    } else if (camera.focus == 0) {
        const auto hit = scene.cast_ray(camera.position, camera.forward());
        camera.focus = hit ? hit->distance : scene.bounds().radius();
        taken_over_ = true;
    }
}

void Steering::press(Key key, const Scene& scene) {
    if (isometric()) return;
    if (key == Key::c) toggle_orbit(scene);
    if (key == Key::c || key == Key::escape) window_.capture_mouse(false);
    if (key == Key::mouse_left && !orbiting_) window_.capture_mouse(true);
}

const AnyCamera& Steering::steer(const AnyCamera& scripted, const Input& input, Seconds elapsed, const View& view) {
    AnyCamera steered;
    if (isometric()) {
        steered = PanZoomControl{view.size(), view.settings().trixel.scale}.apply(std::get<IsoCamera>(camera_), input);
    } else if (orbiting_) {
        Camera& camera = std::get<Camera>(camera_);
        if (camera.focus == 0) camera.focus = camera.height;  // A parallel camera may have none.
        steered = OrbitControl().apply(camera, input);
    } else {
        fly_.speed *= std::pow(1.25f, input.wheel);
        steered = fly_.apply(std::get<Camera>(camera_), input, elapsed);
    }
    taken_over_ |= steered != camera_;
    return camera_ = taken_over_ ? steered : scripted;
}

std::string Steering::name() const {
    if (const auto* camera = std::get_if<IsoCamera>(&camera_))
        return fmt::format("yaw {} zoom {}", 45 + 90 * (camera->turns & 3), camera->zoom);
    return orbiting_ ? "orbit" : "fly";
}

const char* Steering::help() const {
    if (isometric()) return "Drag to pan, wheel to zoom  A D turn  Tab subdivision";
    return orbiting_
               ? "Drag to turn, right-drag to pan, wheel to zoom\nC fly  Tab view  0-6 face  7 probe"
               : "Click to look, Esc to let go  WASD Space Shift move  Ctrl fast\nC orbit  Tab view  0-6 face  7 probe";
}

}  // namespace cli
