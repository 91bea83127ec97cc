#pragma once

#include <memory>
#include <span>
#include <vector>

#include "scene/parts.hpp"
#include "scene/pool.hpp"
#include "scene/voxel_model.hpp"
#include "tessera/scene.hpp"

namespace tessera {

struct SampledShape;

struct NodeData {
    Node node;
    std::vector<std::shared_ptr<const Surface>> surfaces;
    std::vector<std::shared_ptr<const Finish>> finishes;  // For each surface, if the node is a copy from another scene.
    std::shared_ptr<VoxelModel> model;
    std::shared_ptr<SampledShape> sampled_shape;  // Made when first wanted.
    std::shared_ptr<const Finish> sprite_finish;  // Likewise.
    std::shared_ptr<const Surface> sprite_surface;
    Fingerprint sprite_state;
    Skin skin;
    std::vector<NodeId> children;  // In no order.
    std::size_t place_among_siblings = 0;
    glm::mat4 world_from_node{1};
    glm::vec3 pivot{0};  // Where its highest ancestor that is a mover stands, or else itself.
    Outlines inherited_outlines;
    std::shared_ptr<const glsl::Swaps> inherited_swaps;
    NodeId parent_canvas;  // The nearest ancestor with a canvas.
    bool moved = false;    // It was ever given a transform or weights, or a track.
    bool mover = false;    // It or an ancestor was.
    bool shown = true;     // It and all of its ancestors are visible.
};

/// What counts against a scene's limits.
struct Tally {
    std::uint64_t nodes = 0;
    std::uint64_t primitives = 0;
    std::uint64_t triangles = 0;
};

struct AnimationData {
    Animation animation;
    Seconds duration{0};
};

/// What a Scene holds, and the parts that follow from it. They are brought up to date when asked for.
class SceneData : public std::enable_shared_from_this<SceneData> {
public:
    SceneData();

    Pool<TextureId, std::shared_ptr<const Image>> textures{"texture"};
    Pool<MaterialId, std::shared_ptr<const Finish>> materials{"material"};
    Pool<MeshId, std::vector<std::shared_ptr<const Surface>>> meshes{"mesh"};
    Pool<VoxelsId, std::shared_ptr<VoxelModel>> voxel_models{"voxel model"};
    Pool<NodeId, NodeData> nodes{"node"};
    Pool<AnimationId, AnimationData> animations{"animation"};

    std::shared_ptr<const Finish> plain_finish;
    std::array<std::shared_ptr<const Finish>, 4> voxel_finishes;  // Bit 0 is glass, and bit 1 glows.

    /// A number that no scene has used before.
    std::uint64_t new_stamp() { return ++last_stamp_; }

    /// Fails unless there is room for that many times as much more.
    void check_room(const Tally& more, std::uint64_t times = 1) const;
    [[nodiscard]] const Tally& tally() const { return tally_; }
    /// These keep the tally.
    NodeId add_node(NodeData data);
    void remove_node(NodeId id);

    /// These add a node to the children of the parent that it names, and take it out.
    void attach(NodeId id);
    void detach(NodeId id);

    /// A transform or a morph weight changed.
    void note_movement();
    /// What is shown, or its material, changed.
    void note_restructuring();
    /// A voxel or a shape changed.
    void note_voxel_change();

    /// That sprites and particles are shown at.
    void set_time(Seconds time);
    [[nodiscard]] Seconds time() const { return time_; }
    float scale = 1;
    /// Counts as part of the bounds, so that shadow maps hold still while things move within it.
    Bounds room;

    [[nodiscard]] std::shared_ptr<const Finish> finish_of(const NodeData& node, std::size_t surface);
    const glm::mat4& world_from_node(NodeId id);
    /// Where one joint of a placed node's skin puts what it holds; the node's own matrix if there is no such joint.
    glm::mat4 joint_matrix(const NodeData& node, int joint);
    /// The visible nodes with voxels, a shape, text or a canvas, oldest first, and placed.
    std::span<const NodeId> figures();
    std::span<const NodeId> lights();
    std::span<const NodeId> sprites();
    /// Good until the scene changes.
    const Parts& parts(Content content = Content::meshes);

private:
    struct KeptParts {
        Parts parts;
        bool posed = false;
    };

    void place_nodes();
    void sort_nodes();

    std::uint64_t last_stamp_;
    Tally tally_;
    std::map<Content, KeptParts> parts_;
    std::vector<NodeId> figures_;
    std::vector<NodeId> lights_;
    std::vector<NodeId> sprites_;
    Seconds time_{0};
    bool placed_ = false;
    bool sorted_ = false;
};

}  // namespace tessera
