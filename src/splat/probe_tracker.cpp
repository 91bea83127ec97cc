#include "splat/probe_tracker.hpp"

namespace tessera {

void ProbeTracker::follow(const Shot& shot) {
    const Settings::Fade& fade = shot.settings.fade;
    const Camera& camera = shot.camera;
    const float cell = shot.settings.probe.cell * shot.metre;

    // A probe taken from the camera itself makes a subject's texels square on screen. Its cell is centred on it.
    const bool on_subject = camera.focus > 0 && shot.settings.probe.face_subject;
    const Placement wanted = on_subject ? Placement{camera.position, glm::mat3_cast(camera.rotation)}
                                        : Placement{glm::round(camera.position / cell) * cell + 0.0f};  // No -0.
    const bool left_cell =
        on_subject ? glm::distance(camera.position, current_.origin) > 0.75f * cell : wanted != current_;

    if (!last_time_) {
        current_ = previous_ = wanted;
        progress_ = 1;
        speed_ = 0;
    } else {
        const float step = std::min(static_cast<float>((shot.time - *last_time_).count()), fade.longest_step);
        if (step > 0) {
            const float speed = glm::distance(camera.position, last_position_) / step;
            speed_ = fade.smoothing > 0 ? glm::mix(speed, speed_, std::exp(-step / fade.smoothing)) : speed;
        }
        if (progress_ >= 1 && left_cell) {
            previous_ = std::exchange(current_, wanted);
            progress_ = 0;
        }
        // With time standing still a fade could never end, so a camera that moves then is cutting.
        if (fade.duration == 0 || (step == 0 && camera.position != last_position_)) {
            progress_ = 1;
        } else {
            progress_ = std::min(1.0f, progress_ + step * std::max(1 / fade.duration, speed_ / cell));
        }
    }
    last_position_ = camera.position;
    last_time_ = shot.time;
}

}  // namespace tessera
