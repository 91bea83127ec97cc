// Geometric questions about a posed scene, answered on the CPU.
#pragma once

#include <optional>
#include <span>

#include "geometry/frustum.hpp"
#include "snapshot/draw_items.hpp"
#include "support/redraw.hpp"
#include "tessera/scene.hpp"

namespace tessera {

/// Both sides of every triangle count, and textures cut nothing away.
std::optional<Hit> first_hit(const DrawItems& items, glm::vec3 origin, glm::vec3 direction,
                             float limit = std::numeric_limits<float>::infinity(),
                             DrawItems::Which which = DrawItems::Which::all);

/// The greatest dot(direction, vertex) in what is neither voxels nor a sprite; minus infinity if there is none.
float farthest_mesh_point(const DrawItems& items, glm::vec3 direction);

/// Nothing inside the frustum is nearer to `point` than this; infinity if it holds nothing.
float clearance(const DrawItems& items, const Frustum& frustum, glm::vec3 point);

/// The space outside one sphere and inside another.
struct Shell {
    glm::vec3 center{0};
    float inner = 0;
    glm::vec3 outer_center{0};
    float outer = std::numeric_limits<float>::infinity();

    /// With a margin, so that what lies at a border has its neighbours.
    [[nodiscard]] bool reaches(const Bounds& bounds) const {
        constexpr float margin = 0.15f;
        return glm::length(glm::abs(bounds.center() - center) + bounds.half_size()) >= (1 - margin) * inner &&
               distance_to(bounds, outer_center) < (1 + margin) * outer;
    }
};

/// A box whose contents may change from frame to frame, with a state that changes when they do.
struct ChangingBox {
    Fingerprint state;
    Bounds bounds;
};

/// What a kept picture shows.
struct Contents {
    Fingerprint generation;             // Changes when all of it has to be drawn anew.
    std::vector<ChangingBox> changing;  // Edits to still items, and then movers.
    std::size_t edit_count = 0;
    bool empty = true;

    [[nodiscard]] std::span<const ChangingBox> edits() const { return std::span(changing).first(edit_count); }
    [[nodiscard]] std::span<const ChangingBox> movers() const { return std::span(changing).subspan(edit_count); }
};

/// What lies in both the frustum and the shell.
Contents contents(const DrawItems& items, const Frustum& frustum, const Shell& shell = {});
/// Likewise for a shadow map, which only what casts a shadow can change.
Contents casters(const DrawItems& items, const Frustum& frustum, const Shell& shell);

/// The pixels within `border` of each box, in a picture of `size`.
std::vector<Footprint> footprints(std::span<const ChangingBox> boxes, const Viewpoint& viewpoint, glm::ivec2 size,
                                  int border);

}  // namespace tessera
