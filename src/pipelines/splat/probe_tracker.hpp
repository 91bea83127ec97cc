#pragma once

#include <optional>
#include <vector>

#include "snapshot/frame_inputs.hpp"

namespace tessera {

/// Where a cubemap is taken from.
struct Placement {
    glm::vec3 origin{0};
    glm::mat3 axes{1};

    bool operator==(const Placement&) const = default;
};

/// Nested probes, finest first. Each shows what lies beyond its handover distance and within the next one's.
using Nest = std::vector<Placement>;

/// The side of a level's cells, and its handover distance, in scene units.
float cell_size(const FrameInputs& inputs, std::size_t level);
float handover(const FrameInputs& inputs, std::size_t level);

/// Follows the camera from cell to cell, and fades from each nest of probes to the next. It holds all that a splatted
/// frame owes to earlier ones, and touches no device.
class ProbeTracker {
public:
    void follow(const FrameInputs& inputs);
    void cut() { last_time_.reset(); }

    [[nodiscard]] const Nest& current() const { return current_; }
    [[nodiscard]] const Nest& previous() const { return previous_; }
    /// The share of texels that the current nest has taken over: 1 when no fade runs.
    [[nodiscard]] float progress() const { return progress_; }
    /// The nest that the next fade will go to if the camera keeps on; the current one if none is near.
    [[nodiscard]] Nest predict(const FrameInputs& inputs) const;

private:
    Nest current_;
    Nest previous_;
    float progress_ = 1;
    float speed_ = 0;  // Scene units a second, smoothed.
    glm::vec3 last_step_{0};
    glm::vec3 last_position_{0};
    std::optional<Seconds> last_time_;
};

}  // namespace tessera
