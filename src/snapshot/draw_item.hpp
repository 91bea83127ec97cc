#pragma once

#include <tuple>

#include "voxels/voxelize.hpp"

namespace tessera {

inline std::uint32_t to_bits(Outlines lines) {
    return (lines.outer ? 1 : 0) | (lines.inner ? 2 : 0) | (lines.crease ? 4 : 0);
}

/// A material's ramp, and its row in the shaders' table, counted from 1.
struct NumberedRamp {
    std::vector<Pixel> colors;
    int number = 0;
};

/// One primitive of one visible node, as posed: the unit that is culled and drawn.
struct DrawItem : PosedMesh {
    /// Items with the same material, and then the same mesh, are drawn together. The order also settles depth ties, so
    /// it must not depend on addresses or on the scene's past.
    struct Order {
        static constexpr std::uint32_t last = ~0U;  // For what has no material or mesh of the scene's.
        std::uint32_t material = last;
        std::uint32_t mesh = last;
        std::uint32_t primitive = 0;
        std::uint32_t node = 0;
        std::uint32_t within_node = 0;

        bool operator<(const Order& other) const {
            return std::tie(material, mesh, primitive, node, within_node) <
                   std::tie(other.material, other.mesh, other.primitive, other.node, other.within_node);
        }
    };

    NodeId node;
    std::uint64_t entity = 0;
    Order order;
    Outlines node_outlines;
    std::shared_ptr<const NumberedRamp> ramp;
    int joint = -1;      // That carries it, if it is made of voxels.
    float scale = 1;     // Of its vertices, in its node's space.
    bool mover = false;  // It has moved, or an animation can move it.
    bool casts_shadow = true;
    glm::ivec3 canvas_shift{0};  // As Inherited has it, if the list was asked to tell.

    Bounds bounds;             // In world space.
    glm::vec3 pivot{0};        // Of a mover: where the whole moving object is.
    Fingerprint state;         // Changes whenever it would draw differently.
    Fingerprint shadow_state;  // And this whenever its shadow would.

    [[nodiscard]] Outlines outlines() const { return node_outlines & material->outlines; }

    /// An inverted-hull outline or a sky dome: a one-sided shell that faces in and takes no light. It stands for no
    /// matter, and is only there to be seen behind what it holds.
    [[nodiscard]] bool is_backdrop() const {
        constexpr float ink = 0.05f;  // Linear luminance.
        return mesh->enclosure.inside_out && !material->double_sided &&
               (material->unlit || glsl::luminance(material->color) < ink);
    }

    void move_by(glm::vec3 shift) {
        world_from_mesh[3] += glm::vec4(shift, 0);
        bounds = {bounds.min + shift, bounds.max + shift};
        state.add(shift);
        shadow_state.add(shift);
    }
};

}  // namespace tessera
