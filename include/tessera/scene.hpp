#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tessera/animation.hpp"
#include "tessera/camera.hpp"
#include "tessera/error.hpp"
#include "tessera/iso.hpp"
#include "tessera/light.hpp"
#include "tessera/material.hpp"
#include "tessera/mesh.hpp"
#include "tessera/sprite.hpp"
#include "tessera/text.hpp"
#include "tessera/voxels.hpp"

namespace tessera {

/// A place in the scene's tree. Each node with a mesh is one object: outlines run between objects.
/// Every mode draws all that it holds: trixel mode turns a mesh into voxels, one to a unit.
struct Node {
    std::string name;
    NodeId parent;
    Transform transform;
    glm::mat4 matrix{1};  ///< A fixed transform applied after `transform`, for what that cannot express.
    MeshId mesh;
    std::vector<float> morph_weights;
    std::optional<float> camera_fov_y;  ///< Radians. Makes the node a camera.
    bool visible = true;                ///< Hiding a node hides its descendants.
    VoxelsId voxels;                    ///< Where voxels coincide, the later node wins, and then the later voxel.
    std::optional<Shape> shape;
    std::optional<Text> text;
    std::optional<Canvas> canvas;
    std::uint64_t entity = 0;  ///< Any number of yours. Picking gives it back.
    std::optional<float>
        camera_height;  ///< Units from the top of the picture to the bottom. Makes it a parallel camera.
    std::optional<Light> light;
    Outlines outlines;
    std::vector<ColorSwap> swaps;  ///< Up to 4. They hold for descendants that have none of their own.
    std::optional<Sprite> sprite;
    std::optional<Emitter> emitter;
    std::optional<float> camera_zoom;  ///< As in IsoCamera. Makes it a camera for trixel mode, centred on the node.
    float camera_focus = 0;            ///< As in Camera.
};

/// A skinned mesh or voxel model follows its joints, and ignores its own node's transform.
struct Skin {
    std::vector<NodeId> joints;
    std::vector<glm::mat4> joint_from_mesh;  ///< The inverse bind matrices, one for each joint.
};

struct AnimationInfo {
    AnimationId id;
    std::string name;
    Seconds duration{0};
    bool loops = false;  ///< It ends on its first pose.
};

/// One animation's part in a blend.
struct Playing {
    AnimationId animation;
    Seconds time{0};
    float weight = 1;
};

struct Hit {
    NodeId node;
    float distance = 0;  ///< In lengths of the ray's direction.
};

/// What one scene took in from another.
struct Copy {
    std::vector<NodeId> nodes;  ///< In the order in which their originals were added.
    AnimationId animation;
};

class SceneData;

/// What there is to draw. It owns all that is added to it, and may change every frame: views work out what they must
/// redraw. Any number of threads may read or draw it at once, while none changes it or a voxel model that it shares.
class Scene {
public:
    Scene();
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    Result<TextureId> add_texture(Texture texture);
    Result<MaterialId> add_material(const Material& material);
    Result<MeshId> add_mesh(Mesh mesh);
    Result<VoxelsId> add_voxel_model(std::vector<Voxel> voxels = {});
    Result<NodeId> add_node(Node node);
    Result<AnimationId> add_animation(Animation animation);
    /// Copies an animation of another scene with the same skeleton. Nodes are matched by name.
    Result<AnimationId> add_animation(const Scene& source, AnimationId id, std::string name);
    /// Copies an animation of `model` for a copy that add_copy made. The model must still have the same nodes.
    Result<AnimationId> add_animation(const Scene& model, AnimationId id, const Copy& copy);
    /// Copies all of `model`'s nodes under `parent`, and one of its animations if that is given. They share its meshes
    /// and voxels, whose handles are still the model's, and keep its materials as they are now.
    Result<Copy> add_copy(const Scene& model, NodeId parent = {}, AnimationId animation = {});

    Result<> set_material(MaterialId id, const Material& material);
    Result<> set_transform(NodeId id, const Transform& transform);
    /// Attaches a node to another, such as a bone, or with no parent frees it. Its transform counts from there.
    Result<> set_parent(NodeId id, NodeId parent);
    Result<> set_morph_weights(NodeId id, std::vector<float> weights);
    Result<> set_visible(NodeId id, bool visible);
    Result<> set_skin(NodeId id, Skin skin);
    Result<> set_light(NodeId id, std::optional<Light> light);
    Result<> set_sprite(NodeId id, std::optional<Sprite> sprite);
    Result<> set_emitter(NodeId id, std::optional<Emitter> emitter);
    /// Enlarges everything about the origin, lights too: for trixel mode, this is the voxels to a unit of a mesh.
    Result<> set_scale(float scale);
    [[nodiscard]] float scale() const;
    Result<> set_outlines(NodeId id, Outlines outlines);
    Result<> set_swaps(NodeId id, std::vector<ColorSwap> swaps);
    Result<> set_shape(NodeId id, std::optional<Shape> shape);
    Result<> set_text(NodeId id, std::optional<Text> text);
    Result<> set_canvas(NodeId id, std::optional<Canvas> canvas);

    /// A model's voxels are numbered from 0 as they are added, and a number is never used again.
    /// This returns the first new one. Each call changes all of its voxels or none, in every node that shows the model.
    Result<std::uint32_t> add_voxels(VoxelsId id, std::vector<Voxel> voxels);
    Result<> move_voxels(VoxelsId id, std::uint32_t first, std::span<const glm::vec3> positions);
    Result<> recolor_voxels(VoxelsId id, std::uint32_t first, std::span<const Pixel> colors);
    Result<> remove_voxels(VoxelsId id, std::uint32_t first, std::uint32_t count = 1);
    [[nodiscard]] Result<Voxel> voxel(VoxelsId id, std::uint32_t index) const;

    /// Removes a node and its descendants.
    Result<> remove(NodeId id);
    /// Nodes that already show the mesh or model keep it; its memory goes with the last of them.
    Result<> remove(MeshId id);
    Result<> remove(VoxelsId id);
    /// Materials that show the texture keep it. It is an error while a sprite shows it.
    Result<> remove(TextureId id);
    /// Meshes that have the material turn plain white.
    Result<> remove(MaterialId id);
    Result<> remove(AnimationId id);

    /// Moves the animation's nodes to where they are at `time`. Past its end, the animation repeats.
    Result<> pose(AnimationId id, Seconds time);
    /// As `pose`, for a weighted mean. Each property of a node is shared among the clips that animate it.
    Result<> blend(std::span<const Playing> clips);

    [[nodiscard]] std::vector<NodeId> nodes() const;
    /// The first node of that name, or an empty handle.
    [[nodiscard]] NodeId find(std::string_view name) const;
    [[nodiscard]] Result<Node> node(NodeId id) const;
    [[nodiscard]] Result<glm::mat4> world_from_node(NodeId id) const;
    [[nodiscard]] Result<Camera> camera(NodeId id) const;
    /// Of a node with a `camera_zoom`. Its yaw is rounded to the nearest that trixel mode has.
    [[nodiscard]] Result<IsoCamera> iso_camera(NodeId id) const;
    [[nodiscard]] std::vector<AnimationInfo> animations() const;
    /// Whether the animation moves the node or one of its ancestors.
    [[nodiscard]] Result<bool> moves(AnimationId animation, NodeId node) const;

    /// These see what is visible, as posed, in world space. Rays meet meshes only.
    [[nodiscard]] Bounds bounds() const;
    /// What a picture should be of, if that is much less than everything: it leaves out a wide ground, a sky dome, and
    /// small things that stand far from the rest.
    [[nodiscard]] std::optional<Bounds> subject() const;
    [[nodiscard]] std::size_t triangle_count() const;
    [[nodiscard]] std::size_t voxel_count() const;
    [[nodiscard]] std::optional<Hit> cast_ray(glm::vec3 origin, glm::vec3 direction) const;

    /// The surfaces of the meshes, voxels and shapes as one model. It is hollow.
    [[nodiscard]] Result<std::vector<Voxel>> voxelized(float voxels_per_unit) const;

    /// For the library's own use.
    [[nodiscard]] const SceneData& data() const { return *data_; }
    SceneData& data() { return *data_; }

private:
    std::shared_ptr<SceneData> data_;
};

}  // namespace tessera
