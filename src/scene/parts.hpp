#pragma once

#include <vector>

#include "scene/color.shared.h"
#include "scene/finish.hpp"
#include "scene/surface.hpp"
#include "support/fingerprint.hpp"

namespace tessera {

inline std::uint32_t to_bits(Outlines lines) {
    return (lines.outer ? 1 : 0) | (lines.inner ? 2 : 0) | (lines.crease ? 4 : 0);
}

/// One surface of one visible node, as posed: the unit that is culled and drawn.
struct Part {
    NodeId node;
    std::shared_ptr<const Surface> surface;
    std::shared_ptr<const Finish> finish;
    std::shared_ptr<const glsl::Swaps> swaps;  // None for most.
    Outlines outlines;
    int ramp = 0;     // Counted from 1 in the list's ramps; 0 for none.
    int joint = -1;   // That carries it, if it is made of voxels.
    float scale = 1;  // Of its vertices, in its node's space.

    std::shared_ptr<const Geometry> geometry;
    glm::mat4 world_from_mesh{1};
    Bounds bounds;          // In world space.
    glm::vec3 pivot{0};     // Of a mover: where the whole moving object is.
    bool mirrored = false;  // Its fronts wind clockwise in world space.
    bool mover = false;     // It has moved, or an animation can move it.
    Fingerprint state;      // Changes whenever the part would draw differently.

    void move_by(glm::vec3 shift) {
        world_from_mesh[3] += glm::vec4(shift, 0);
        bounds = {bounds.min + shift, bounds.max + shift};
        state.add(shift);
    }

    /// An inverted-hull outline or a sky dome: a one-sided shell that faces in and takes no light. It stands for no
    /// matter, and is only there to be seen behind what it holds.
    [[nodiscard]] bool is_backdrop() const {
        constexpr float ink = 0.05f;  // Linear luminance.
        const Material& material = finish->material;
        return surface->enclosure.inside_out && !material.double_sided &&
               (material.unlit || glsl::luminance(material.color) < ink);
    }
    [[nodiscard]] bool has_glass() const {
        return finish->has_glass || (finish->material.blend && surface->see_through);
    }
};

/// Which of a scene's contents a list of parts is made from.
enum class Content {
    meshes,
    solids,        // And the faces of voxels and shapes.
    everything,    // And sprites.
    voxel_glass,   // As everything, but of the voxels only those that are glass.
    voxel_shadows  // As everything, but without great numbers of voxels that are off the grid.
};

struct Parts {
    std::vector<Part> list;  // Parts with the same material, and then the same surface, are neighbours.
    Bounds bounds;
    std::vector<std::vector<Pixel>> ramps;
};

class SceneData;

/// Both need the nodes to be placed.
Parts list_parts(SceneData& scene, Content content);
void pose_parts(SceneData& scene, Parts& parts);

}  // namespace tessera
