#pragma once

#include <algorithm>
#include <tessera/animation.hpp>
#include <utility>

namespace cli {

/// Decides when the viewer may rest. A frame lays out the widgets, and draws the picture only if that may differ.
class Pacing {
public:
    using Seconds = tessera::Seconds;

    /// How long to wait for input before the next step.
    [[nodiscard]] Seconds patience() const { return patience_; }
    [[nodiscard]] bool resting() const { return patience_ > Seconds(0); }
    /// A wait is no part of a key's press, and after a stall the camera does not leap.
    [[nodiscard]] Seconds held_within_a_step(Seconds elapsed) const {
        return std::min(elapsed, resting() ? widget_interval : longest_step);
    }

    /// The widgets have something to answer.
    void stir() { unsettled_ = settling_frames; }
    /// The picture is out of date.
    void outdate() { outdated_ = true; }

    /// Whether this step needs a frame. With `running`, it does, but without haste.
    bool starts_frame(bool running) {
        if (!running && !outdated_ && unsettled_ == 0 && resting()) {
            patience_ = watch_interval;
            return false;
        }
        unsettled_ = std::max(unsettled_ - 1, 0);
        return true;
    }

    /// Whether that frame draws the picture, as it does for `settling` after any change.
    bool draws_picture(Seconds elapsed, Seconds settling, bool keys_held) {
        const bool drawing = outdated_ || settling_ > Seconds(0);
        settling_ = std::exchange(outdated_, false) ? settling : settling_ - elapsed;
        patience_ = drawing || keys_held || unsettled_ > 0 ? Seconds(0) : widget_interval;
        return drawing;
    }

    static constexpr Seconds watch_interval{0.2};  // Between looks at the files.

private:
    static constexpr Seconds longest_step{0.25};
    static constexpr Seconds widget_interval{1.0 / 30};
    static constexpr int settling_frames = 3;  // That Dear ImGui needs to answer an event.

    bool outdated_ = true;
    int unsettled_ = 0;
    Seconds settling_{0};
    Seconds patience_{0};
};

}  // namespace cli
