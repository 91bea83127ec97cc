#pragma once

#include <compare>
#include <optional>

#include "snapshot/draw_items.hpp"
#include "tessera/light.hpp"
#include "tessera/text.hpp"
#include "voxels/voxel_model.hpp"

namespace tessera {

/// Which of a scene's contents become draw items. Meshes always do.
struct DrawContents {
    /// Of voxel models and shapes.
    enum class Voxels {
        none,
        glass_only,
        glass_and_shadows,  // And solid faces that are good only for casting shadows.
        all,
    };

    Voxels voxels = Voxels::none;
    bool sprites = false;
    bool glass_blends = true;    // Otherwise it is cut or opaque, and casts a shadow.
    bool canvas_shifts = false;  // Voxels on a canvas with an offset are movers, and tell their shift.

    auto operator<=>(const DrawContents&) const =
        default;  // NOLINT(modernize-use-nullptr): the 0 that it compares with
};

/// A visible node that has voxels, a shape, text or a canvas.
struct PlacedNode {
    NodeId id;
    std::string name;
    std::uint64_t entity = 0;
    std::shared_ptr<const VoxelModel> model;
    std::optional<Shape> shape;
    std::optional<Text> text;
    std::optional<Canvas> canvas;
    NodeId parent_canvas;  // The nearest ancestor with one.
    Outlines outlines;
    std::shared_ptr<const glsl::Swaps> swaps;
    bool mover = false;
    glm::mat4 world_from_node{1};
    std::vector<glm::mat4> world_from_joint;

    /// For one joint's voxels; the node's own if there is no such joint.
    [[nodiscard]] const glm::mat4& matrix(int joint = -1) const {
        return joint >= 0 && joint < std::ssize(world_from_joint) ? world_from_joint[joint] : world_from_node;
    }
    /// The same, from and to voxel space.
    [[nodiscard]] glm::dmat4 voxel_matrix(int joint = -1) const;
};

struct PlacedLight {
    Light light;
    glm::mat4 world_from_node;
};

/// A sprite, or the middle of an emitter.
struct PlacedSprite {
    glm::vec3 position;
    float reach;  // In world space.
    bool mover;
};

/// Each visible thing that is not only triangles.
struct PlacedThings {
    std::map<std::uint64_t, PlacedNode> nodes;  // By their stamps, so oldest first.
    std::map<std::uint32_t, PlacedLight> lights;
    std::map<std::uint32_t, PlacedSprite> sprites;
};

/// A scene at one time, as pipelines see it: read-only, and with no way back to the scene. It refers to the
/// SnapshotCache that took it, and is good until that takes another.
struct Snapshot {
    DrawItems items;
    const PlacedThings& placed;
    float scale = 1;  // As Scene::set_scale.
};

}  // namespace tessera
