#include "pipelines/splat/probe_tracker.hpp"

#include "snapshot/queries.hpp"

namespace tessera {
namespace {

/// A probe taken from the camera itself makes a subject's texels square on screen, and needs no others round it.
bool faces_subject(const FrameInputs& inputs) { return inputs.camera.focus > 0 && inputs.settings.probe.face_subject; }
std::size_t level_count(const FrameInputs& inputs) { return faces_subject(inputs) ? 1 : inputs.settings.probe.levels; }

/// Only what stands still counts, so that a passing character moves no probe.
bool is_open(const FrameInputs& inputs, glm::vec3 from, glm::vec3 step) {
    return step == glm::vec3(0) || !first_hit(inputs.scene.items, from, step, 1, DrawItems::Which::stills);
}

/// The nearest grid point that the camera can see and that has room round it, on ever finer grids.
glm::vec3 find_origin(const FrameInputs& inputs, glm::vec3 camera) {
    constexpr int finer_grids = 5;
    const float clearance = inputs.settings.probe.clearance;
    for (int grid = 0; grid <= finer_grids; ++grid) {
        const float step = std::ldexp(cell_size(inputs, 0), -grid);
        const glm::vec3 origin = snapped(camera, step);
        const auto has_room = [&](glm::vec3 axis) {
            const glm::vec3 reach = axis * std::max(clearance * step, 1.5f * inputs.near_clip());
            return is_open(inputs, origin - reach, 2.0f * reach);
        };
        if (clearance == 0 || (is_open(inputs, camera, origin - camera) && has_room({1, 0, 0}) && has_room({0, 1, 0}) &&
                               has_room({0, 0, 1}))) {
            return origin;
        }
    }
    return camera;
}

/// Keeps each of `nest`'s probes that still serves a camera at `position`, and places the rest.
Nest settle(const FrameInputs& inputs, glm::vec3 position, Nest nest) {
    const Settings::Probe& settings = inputs.settings.probe;
    const bool fresh = nest.size() != level_count(inputs);
    nest.resize(level_count(inputs));
    if (faces_subject(inputs)) {
        const bool stays = !fresh && glm::distance(position, nest[0].origin) <= 0.75f * cell_size(inputs, 0);
        return stays ? nest : Nest{{position, glm::mat3_cast(inputs.camera.rotation)}};
    }

    for (std::size_t level = 0; level < nest.size(); ++level) {
        const float cell = cell_size(inputs, level);
        const glm::vec3 offset = nest[level].origin - position;
        glm::vec3 range((0.5f + settings.hysteresis) * cell);
        if (level > 0) range.y = std::max(cell / 4, cell_size(inputs, 0));
        const bool in_range =
            !fresh && nest[level].axes == glm::mat3(1) && glm::all(glm::lessThan(glm::abs(offset), range));
        if (level == 0) {
            if (!in_range || (settings.clearance > 0 && !is_open(inputs, position, offset)))
                nest[0] = {find_origin(inputs, position)};
        } else if (!in_range) {
            // A coarse probe sees nothing near it, so it may stand in a wall, but not far above or below the camera.
            nest[level] = {snapped(position, cell)};
            nest[level].origin.y = nest[0].origin.y;
        }
    }
    return nest;
}

}  // namespace

float cell_size(const FrameInputs& inputs, std::size_t level) {
    return inputs.settings.probe.cell * inputs.metre *
           std::pow(inputs.settings.probe.cell_growth, static_cast<float>(level));
}

float handover(const FrameInputs& inputs, std::size_t level) {
    const Settings::Probe& settings = inputs.settings.probe;
    return level == 0 ? 0
                      : settings.handover * cell_size(inputs, 0) *
                            std::pow(settings.handover_growth, static_cast<float>(level - 1));
}

void ProbeTracker::follow(const FrameInputs& inputs) {
    const Settings::Fade& fade = inputs.settings.fade;
    const glm::vec3 position = inputs.camera.position;
    const float cell = cell_size(inputs, 0);
    last_step_ = position - std::exchange(last_position_, position);
    const std::optional<Seconds> last_time = std::exchange(last_time_, inputs.time);

    const bool teleported = fade.teleport > 0 && glm::length(last_step_) > fade.teleport * cell;
    if (!last_time || teleported || current_.size() != level_count(inputs)) {
        current_ = previous_ = settle(inputs, position, {});
        progress_ = 1;
        speed_ = 0;
        last_step_ = glm::vec3(0);
        return;
    }

    const float step = std::min(static_cast<float>((inputs.time - *last_time).count()), fade.longest_step);
    if (step > 0) {
        const float speed = glm::length(last_step_) / step;
        speed_ = fade.smoothing > 0 ? glm::mix(speed, speed_, std::exp(-step / fade.smoothing)) : speed;
    }
    // With time standing still a fade could never end, so a camera that moves then is cutting.
    const bool abrupt = fade.duration == 0 || (step == 0 && last_step_ != glm::vec3(0));
    if (progress_ >= 1 || abrupt) {
        if (Nest wanted = settle(inputs, position, current_); wanted != current_) {
            previous_ = std::exchange(current_, std::move(wanted));
            progress_ = 0;
        }
    }
    progress_ = abrupt ? 1 : std::min(1.0f, progress_ + step * std::max(1 / fade.duration, speed_ / cell));
}

Nest ProbeTracker::predict(const FrameInputs& inputs) const {
    constexpr int frames_ahead = 10;
    // A probe that faces a subject stands wherever the camera happens to be, which cannot be foreseen.
    if (progress_ < 1 || faces_subject(inputs) || last_step_ == glm::vec3(0)) return current_;
    for (int frame = 1; frame <= frames_ahead; ++frame) {
        Nest next = settle(inputs, last_position_ + last_step_ * static_cast<float>(frame), current_);
        if (next != current_) return next;
    }
    return current_;
}

}  // namespace tessera
