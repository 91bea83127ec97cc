// Geometric questions about a posed scene, answered on the CPU.
#pragma once

#include <optional>
#include <span>

#include "scene/frustum.hpp"
#include "scene/scene_data.hpp"
#include "support/redraw.hpp"

namespace tessera {

/// Both sides of every triangle count, and textures cut nothing away.
std::optional<Hit> first_hit(std::span<const Part> parts, glm::vec3 origin, glm::vec3 direction,
                             float limit = std::numeric_limits<float>::infinity(), bool skip_movers = false);

/// The greatest dot(direction, vertex); minus infinity if there are no parts.
float farthest_along(std::span<const Part> parts, glm::vec3 direction);

/// Nothing inside the frustum is nearer to `point` than this; infinity if it holds nothing.
float clearance(std::span<const Part> parts, const Frustum& frustum, glm::vec3 point);

/// The space outside one sphere and inside another.
struct Shell {
    glm::vec3 center{0};
    float inner = 0;
    glm::vec3 outer_center{0};
    float outer = std::numeric_limits<float>::infinity();

    /// With a margin, so that what lies at a border has its neighbours.
    [[nodiscard]] bool reaches(const Bounds& bounds) const {
        return glm::length(glm::abs(bounds.center() - center) + bounds.half_size()) >= 0.85f * inner &&
               distance_to(bounds, outer_center) < 1.15f * outer;
    }
};

/// A box that holds something that may move.
struct Mover {
    Fingerprint state;
    Bounds bounds;
};

struct Contents {
    Fingerprint still;  // Changes when anything but the movers does.
    std::vector<Mover> movers;

    [[nodiscard]] bool empty() const { return still == Fingerprint() && movers.empty(); }
};

/// What lies in both the frustum and the shell; with `casters`, only what casts a shadow.
Contents contents(std::span<const Part> parts, const Frustum& frustum, const Shell& shell = {}, bool casters = false);

/// The pixels within `border` of each mover, in a picture of `size`.
std::vector<Footprint> footprints(std::span<const Mover> movers, const Viewpoint& viewpoint, glm::ivec2 size,
                                  int border);

}  // namespace tessera
