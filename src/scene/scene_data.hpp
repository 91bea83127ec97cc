#pragma once

#include <memory>
#include <mutex>

#include "geometry/mesh_data.hpp"
#include "look/resolved_material.hpp"
#include "scene/change_log.hpp"
#include "scene/pool.hpp"
#include "tessera/scene.hpp"
#include "voxels/voxel_model.hpp"

namespace tessera {

/// What follows for a node from its ancestors.
struct Inherited {
    glm::mat4 world_from_node{1};
    glm::vec3 pivot{0};  // Where its highest ancestor that is a mover stands, or else itself.
    std::uint32_t depth = 0;
    Outlines outlines;
    std::shared_ptr<const glsl::Swaps> swaps;
    NodeId canvas;               // The node whose canvas it is drawn on: itself, an ancestor, or none.
    NodeId parent_canvas;        // Likewise, of its parent.
    glm::ivec3 canvas_shift{0};  // The sum of its own and its ancestors' canvases' offsets and distances.
    bool mover = false;          // It or an ancestor has moved.
    bool shown = true;           // It and all of its ancestors are visible.
};

struct NodeData {
    Node node;
    std::vector<std::shared_ptr<const MeshData>> primitives;
    std::vector<std::shared_ptr<const ResolvedMaterial>>
        materials;  // For each of those, if it is a copy from another scene.
    std::shared_ptr<const VoxelModel> model;
    std::shared_ptr<const ResolvedMaterial> sprite_material;  // A new one whenever the sprite or the emitter is set.
    std::shared_ptr<const glsl::Swaps> swaps;
    Skin skin;
    bool moved = false;  // It was ever given a transform or weights, or a track.

    // SceneData keeps these.
    Inherited inherited;
    std::vector<NodeId> children;  // In no order.
    std::size_t place_among_siblings = 0;
    std::vector<NodeId> skinned;  // The nodes that have it as a joint.
    Change::Kind unlogged = Change::Kind::none;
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

class SnapshotCache;

/// What a Scene holds. Nodes and materials can be changed only through calls that log the change, and reading changes
/// nothing.
class SceneData : public std::enable_shared_from_this<SceneData> {
public:
    SceneData();

    // Nothing that is drawn refers to these by handle.
    Pool<TextureId, std::shared_ptr<const Image>> textures{"texture"};
    Pool<MeshId, std::vector<std::shared_ptr<const MeshData>>> meshes{"mesh"};
    Pool<VoxelsId, std::shared_ptr<VoxelModel>> voxel_models{"voxel model"};
    Pool<AnimationId, AnimationData> animations{"animation"};

    /// Counts as part of the bounds, so that shadow maps hold still while things move within it.
    Bounds room;

    [[nodiscard]] const Pool<NodeId, NodeData>& nodes() const { return nodes_; }
    [[nodiscard]] const Pool<MaterialId, std::shared_ptr<const ResolvedMaterial>>& materials() const {
        return materials_;
    }
    [[nodiscard]] const ChangeLog& log() const { return log_; }
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }

    [[nodiscard]] const std::shared_ptr<const ResolvedMaterial>& material_of(const NodeData& node,
                                                                             std::size_t primitive) const;
    /// Where one joint of a node's skin puts what it holds; the node's own matrix if there is no such joint.
    [[nodiscard]] glm::mat4 joint_matrix(const NodeData& node, int joint) const;
    /// Fails unless there is room for that many times as much more.
    void check_room(const Tally& more, std::uint64_t times = 1) const;

    /// A number that no scene has used before.
    std::uint64_t new_stamp() { return ++last_stamp_; }

    /// Runs `work` as `guarded` does, and then passes its edits on to descendants and to the log.
    /// The calls below are for such work.
    template <class Work>
    auto changing(Work&& work) {
        auto result = guarded(std::forward<Work>(work));
        settle();
        return result;
    }

    /// Neither its parent nor its skin may be changed through this.
    NodeData& edit(NodeId id, Change::Kind kind = Change::Kind::contents);
    NodeId add_node(NodeData data);
    /// And its descendants.
    void remove_node(NodeId id);
    void set_parent(NodeId id, NodeId parent);
    void set_skin(NodeId id, Skin skin);
    void set_scale(float scale);
    void remake_sprite_material(NodeData& data);

    MaterialId add_material(const Material& material);
    void set_material(MaterialId id, const Material& material);
    void remove_material(MaterialId id);

    /// Scene's own queries, such as `bounds`, keep their work here. Drawing does not use it.
    struct Queries {
        std::mutex mutex;
        std::shared_ptr<SnapshotCache> cache;
    };
    mutable Queries queries;

private:
    std::shared_ptr<const ResolvedMaterial> resolved(const Material& material);
    void attach(NodeId id);
    void detach(NodeId id);
    void add_to_log(Change change);
    [[nodiscard]] Inherited inherit(NodeId id) const;
    void settle();

    Pool<NodeId, NodeData> nodes_{"node"};
    Pool<MaterialId, std::shared_ptr<const ResolvedMaterial>> materials_{"material"};
    std::shared_ptr<const ResolvedMaterial> plain_material_;
    std::uint64_t last_stamp_;
    float scale_ = 1;
    Tally tally_;
    ChangeLog log_;
    std::vector<NodeId> edited_;  // Since the last `settle`.
};

}  // namespace tessera
