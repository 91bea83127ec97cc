#pragma once

#include <map>

#include "tessera/sheet.hpp"

namespace tessera::sheet {

/// When one clip's frames are.
struct Timing {
    std::string name;
    AnimationId animation;
    bool loops = false;
    std::vector<Seconds> times;
    Seconds step{0};
};

/// What holds for every clip of a model.
struct Subject {
    Subject(const Scene& scene, const SheetOptions& options);

    const Scene& model;
    bool only_voxels = true;
    Bounds bounds;    // As it stands.
    glm::vec3 pivot;  // In the model's world.
    NodeId root;      // That carries it along in some clip, if any does.
    std::vector<Timing> clips;
    std::function<Result<>(Seconds)> script;
};

/// A copy of the model that plays one clip, with its pivot on the origin.
class Rig {
public:
    Rig(const Subject& subject, const Timing& clip, bool in_place);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The copy of one of the model's nodes.
    [[nodiscard]] NodeId copy_of(NodeId original) const;

    /// Has shadow maps take in this much round the pivot, so that they hold still from pose to pose.
    void keep_room(float reach);
    void pose(Seconds time);
    /// Presses it flat on the ground, as light from there would cast its shadow. None lets it stand again.
    void flatten(std::optional<glm::vec3> to_sun);
    /// Of the layers, shows this one alone, or with none, the body alone.
    void wear(std::span<const SheetOptions::Layer> layers, const SheetOptions::Layer* worn);
    /// Whether a surface's id is of a node of the layer, or of a descendant.
    [[nodiscard]] std::vector<bool> ids_of(const SheetOptions::Layer& layer) const;

private:
    [[nodiscard]] glm::vec3 root_position();
    void place();

    const Subject& subject_;
    Scene scene_;
    NodeId holder_;
    AnimationId animation_;
    std::map<std::uint64_t, NodeId> copies_;

    NodeId root_;
    glm::vec3 root_start_{0};
    std::optional<glm::vec3> root_velocity_;  // Of a root that sways as well as travels.
    glm::vec3 drift_{0};
    glm::mat4 pressed_{1};
};

}  // namespace tessera::sheet
