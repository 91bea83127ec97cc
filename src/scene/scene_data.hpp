#pragma once

#include <memory>
#include <span>
#include <vector>

#include "scene/pool.hpp"
#include "scene/surface.hpp"
#include "scene/voxel_model.hpp"
#include "support/fingerprint.hpp"
#include "tessera/scene.hpp"

namespace tessera {

/// A material with its textures looked up. Changing a material makes a new one.
struct Finish {
    Material material;
    std::shared_ptr<const Image> color_texture;
    std::shared_ptr<const Image> emission_texture;
    std::uint64_t stamp = 0;
};

/// One surface of one visible node, as posed: the unit that is culled and drawn.
struct Part {
    NodeId node;
    std::shared_ptr<const Surface> surface;
    std::shared_ptr<const Finish> finish;
    std::shared_ptr<const Geometry> geometry;
    glm::mat4 world_from_mesh{1};
    Bounds bounds;          // In world space.
    bool mirrored = false;  // Its fronts wind clockwise in world space.
    bool mover = false;     // It has moved, or an animation can move it.
    Fingerprint state;      // Changes whenever the part would draw differently.
};

struct NodeData {
    Node node;
    std::vector<std::shared_ptr<const Surface>> surfaces;
    std::shared_ptr<VoxelModel> model;
    Skin skin;
    std::vector<NodeId> children;
    glm::mat4 world_from_node{1};
    NodeId parent_canvas;  // The nearest ancestor with a canvas.
    bool moved = false;    // It was ever given a transform or weights, or a track.
    bool mover = false;    // It or an ancestor was.
    bool shown = true;     // It and all of its ancestors are visible.
};

struct AnimationData {
    Animation animation;
    Seconds duration{0};
};

/// What a Scene holds, and the parts that follow from it. They are brought up to date when asked for.
class SceneData {
public:
    SceneData();

    Pool<TextureId, std::shared_ptr<const Image>> textures{"texture"};
    Pool<MaterialId, std::shared_ptr<const Finish>> materials{"material"};
    Pool<MeshId, std::vector<std::shared_ptr<const Surface>>> meshes{"mesh"};
    Pool<VoxelsId, std::shared_ptr<VoxelModel>> voxel_models{"voxel model"};
    Pool<NodeId, NodeData> nodes{"node"};
    Pool<AnimationId, AnimationData> animations{"animation"};

    /// A number that no scene has used before.
    std::uint64_t new_stamp() { return ++last_stamp_; }

    /// A transform or a morph weight changed.
    void note_movement() { placed_ = posed_ = false; }
    /// What is shown, or its material, changed.
    void note_restructuring() { listed_ = placed_ = posed_ = false; }

    const glm::mat4& world_from_node(NodeId id);
    /// Where one joint of a placed node's skin puts what it holds; the node's own matrix if there is no such joint.
    glm::mat4 joint_matrix(const NodeData& node, int joint);
    /// The visible nodes with voxels, a shape, text or a canvas, oldest first, and placed.
    std::span<const NodeId> figures();
    /// Ordered so that parts with the same material, and then the same surface, are neighbours.
    std::span<const Part> parts();
    /// Of the parts.
    const Bounds& bounds();
    /// Changes whenever any part does.
    Fingerprint state();

private:
    void place_nodes();
    void list_parts();
    void pose(Part& part);

    std::uint64_t last_stamp_;
    std::shared_ptr<const Finish> plain_finish_;
    std::vector<Part> parts_;
    std::vector<NodeId> figures_;
    Bounds bounds_;
    Fingerprint state_;
    bool placed_ = false;
    bool listed_ = false;
    bool posed_ = false;
};

}  // namespace tessera
