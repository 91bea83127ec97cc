#pragma once

#include <optional>

#include "scene/shot.hpp"

namespace tessera {

/// Where a cubemap is taken from.
struct Placement {
    glm::vec3 origin{0};
    glm::mat3 axes{1};

    bool operator==(const Placement&) const = default;
};

/// Follows the camera from cell to cell, and fades from each probe to the next. It holds all that a splatted
/// frame owes to earlier ones, and touches no device.
class ProbeTracker {
public:
    void follow(const Shot& shot);
    void cut() { last_time_.reset(); }

    [[nodiscard]] const Placement& current() const { return current_; }
    [[nodiscard]] const Placement& previous() const { return previous_; }
    /// The share of pixels that the current probe has taken over: 1 when no fade runs.
    [[nodiscard]] float progress() const { return progress_; }

private:
    Placement current_;
    Placement previous_;
    float progress_ = 1;
    float speed_ = 0;  // Scene units a second, smoothed.
    glm::vec3 last_position_{0};
    std::optional<Seconds> last_time_;
};

}  // namespace tessera
