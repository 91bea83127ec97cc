#include "sheet/rig.hpp"

#include "geometry/math.hpp"
#include "scene/keyframes.hpp"
#include "scene/scene_data.hpp"
#include "tessera/limits.hpp"

namespace tessera::sheet {
namespace {

constexpr glm::vec3 level(1, 0, 1);

bool descends_from(const SceneData& scene, NodeId node, NodeId ancestor) {
    while (scene.nodes().find(node) && node != ancestor) node = scene.nodes().at(node).node.parent;
    return node == ancestor;
}

/// The highest node that ends a clip somewhere else, and takes most of what the clip moves with it.
NodeId find_root(const SceneData& scene) {
    NodeId root;
    for (const AnimationId id : scene.animations.ids()) {
        const std::vector<Track>& tracks = scene.animations.at(id).animation.tracks;
        for (const Track& track : tracks) {
            if (track.property != Track::Property::translation || !scene.nodes().find(track.node)) continue;
            if ((root && !descends_from(scene, root, track.node)) || ends_as_it_starts(track)) continue;
            const auto carried = [&](const Track& other) { return descends_from(scene, other.node, track.node); };
            if (2 * std::ranges::count_if(tracks, carried) >= std::ssize(tracks)) root = track.node;
        }
    }
    return root;
}

glm::vec3 find_pivot(const Subject& subject, const SheetOptions& options) {
    const Bounds& bounds = subject.bounds;
    const glm::vec3 base(bounds.center().x, bounds.min.y, bounds.center().z);
    if (subject.only_voxels) return options.tile > 0 ? base : glm::floor(base + 0.5f);
    glm::vec3 pivot = distance_to(bounds, glm::vec3(0)) <= bounds.radius() ? glm::vec3(0) : base;
    // Kits often put the origin on a corner, or in the middle of a level that it is no part of.
    const glm::vec3 half = bounds.half_size();
    const float side = options.tile_side > 0 ? options.tile_side : 2 * std::max(half.x, half.z);
    for (const int axis : {0, 2}) {
        const bool spans_tile = options.tile > 0 && std::abs(2 * half[axis] - side) < 1e-3f * side;
        const bool off_centre = options.clips.empty() && options.tile == 0 && !options.extent && options.density == 0 &&
                                std::abs(base[axis]) > 0.4f * std::max(half.x, half.z);
        if (spans_tile || off_centre) pivot[axis] = base[axis];
    }
    return pivot;
}

void spread_frames(Timing& timing, Seconds duration, double fps, bool with_end) {
    if (!(duration.count() * fps <= limits::frames))
        fail(Code::limit, "clip \"{}\" has more than {} frames", timing.name, limits::frames);
    const int steps = std::max(1, static_cast<int>(std::lround(duration.count() * fps)));
    const int count = steps + (with_end && duration > Seconds(0) ? 1 : 0);
    for (int frame = 0; frame < count; ++frame) timing.times.push_back(duration * frame / steps);
    timing.step = steps > 1 ? duration / steps : Seconds(1 / fps);
}

Timing time_clip(const SceneData& scene, const SheetOptions::Clip& clip, NodeId root, double fps) {
    const auto& [animation, duration] = scene.animations.at(clip.animation);
    const auto closes = [&, alone = animation.tracks.size() == 1](const Track& track) {
        return ends_as_it_starts(track) ||
               (track.node == root && track.property == Track::Property::translation && !alone);
    };
    const bool closed = std::ranges::all_of(animation.tracks, closes);
    // Models shown in turn go round too, but their last is not their first.
    const bool flip_book = std::ranges::count(animation.tracks, Track::Property::visible, &Track::property) > 0;
    Timing timing{animation.name, clip.animation, clip.loops.value_or(closed || flip_book)};
    spread_frames(timing, duration, fps, !(timing.loops && closed));
    return timing;
}

}  // namespace

Subject::Subject(const Scene& scene, const SheetOptions& options) : model(scene), script(options.script) {
    if (script) unwrap(script(Seconds(0)));
    bounds = scene.bounds();
    if (bounds.radius() == 0) fail("there is nothing to draw");
    only_voxels = scene.triangle_count() == 0;
    pivot = options.pivot.value_or(find_pivot(*this, options));
    root = find_root(scene.data());
    for (const SheetOptions::Clip& clip : options.clips)
        clips.push_back(time_clip(scene.data(), clip, root, options.fps));
    if (clips.empty())
        spread_frames(clips.emplace_back(Timing{.loops = options.duration > Seconds(0)}), options.duration, options.fps,
                      false);
}

Rig::Rig(const Subject& subject, const Timing& clip, bool in_place)
    : subject_(subject), holder_(unwrap(scene_.add_node({}))) {
    const NodeId scaled =
        unwrap(scene_.add_node({.parent = holder_, .transform = {.scale = glm::vec3(subject.model.scale())}}));
    const Copy copy = unwrap(scene_.add_copy(subject.model, scaled, clip.animation));
    animation_ = copy.animation;
    const std::vector<NodeId> originals = subject.model.data().nodes().oldest_first();
    for (std::size_t index = 0; index < originals.size(); ++index) {
        // The model's own sun would not stay with the camera.
        const NodeId id = copies_[originals[index].stamp] = copy.nodes[index];
        const std::optional<Light>& light = scene_.data().nodes().at(id).node.light;
        if (light && light->kind == Light::Kind::directional) unwrap(scene_.set_light(id, {}));
    }
    place();
    if (!in_place || !subject.root || !animation_) return;

    root_ = copy_of(subject.root);
    const Seconds duration = scene_.animations().front().duration;
    unwrap(scene_.pose(animation_, duration));
    const glm::vec3 end = root_position();
    unwrap(scene_.pose(animation_, Seconds(0)));
    root_start_ = root_position();
    const bool is_hips = root_start_.y > 0.2f * subject.bounds.half_size().y;
    if (is_hips) root_velocity_ = (end - root_start_) / static_cast<float>(std::max(duration.count(), 1e-6));
}

NodeId Rig::copy_of(NodeId original) const {
    if (!copies_.contains(original.stamp)) fail("the node handle is empty, removed or from another scene");
    return copies_.at(original.stamp);
}

glm::vec3 Rig::root_position() { return glm::vec3(unwrap(scene_.world_from_node(root_))[3]) + drift_; }

void Rig::keep_room(float reach) { scene_.data().room = {glm::vec3(-reach), glm::vec3(reach)}; }

void Rig::pose(Seconds time) {
    if (subject_.script) unwrap(subject_.script(time));
    if (animation_) unwrap(scene_.pose(animation_, time));
    if (!root_) return;
    drift_ =
        level * (root_velocity_ ? *root_velocity_ * static_cast<float>(time.count()) : root_position() - root_start_);
    place();
}

void Rig::flatten(std::optional<glm::vec3> to_sun) {
    pressed_ = glm::mat4(1);
    // A little height is left, so that triangles still have a front.
    if (to_sun) pressed_[1] = {-to_sun->x / to_sun->y, 1e-3f, -to_sun->z / to_sun->y, 0};
    place();
}

void Rig::place() {
    SceneData& data = scene_.data();
    unwrap(data.changing([&] {
        data.edit(holder_, Change::Kind::pose).node.matrix = glm::translate(pressed_, -subject_.pivot - drift_);
    }));
}

void Rig::wear(std::span<const SheetOptions::Layer> layers, const SheetOptions::Layer* worn) {
    for (const SheetOptions::Layer& layer : layers) {
        for (const NodeId node : layer.nodes) unwrap(scene_.set_visible(copy_of(node), false));
    }
    if (!worn) return;
    for (const NodeId node : worn->nodes) unwrap(scene_.set_visible(copy_of(node), true));
}

std::vector<bool> Rig::ids_of(const SheetOptions::Layer& layer) const {
    const std::vector<NodeId> nodes = scene_.nodes();
    std::vector<bool> ids(nodes.size() + 1);
    for (const NodeId node : nodes) {
        ids[node.index + 1] = std::ranges::any_of(
            layer.nodes, [&](NodeId top) { return descends_from(scene_.data(), node, copy_of(top)); });
    }
    return ids;
}

}  // namespace tessera::sheet
