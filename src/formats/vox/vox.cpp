// Builds a scene from a .vox file's models and graph.
#include "formats/vox/vox.hpp"

#include <algorithm>

#include "formats/files.hpp"
#include "formats/vox/document.hpp"
#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera::vox {
namespace {

constexpr float frames_per_second = 10;  // The format has no rate of its own.

float time_of(int frame) { return static_cast<float>(frame) / frames_per_second; }

Transform to_transform(const Pose& pose) {
    const glm::mat3 world_from_file({1, 0, 0}, {0, 0, -1}, {0, 1, 0});
    const float mirror = glm::determinant(pose.rotation);
    return {world_from_file * pose.translation,
            glm::quat_cast(world_from_file * pose.rotation * glm::transpose(world_from_file) * mirror),
            glm::vec3(mirror)};
}

class Builder {
public:
    explicit Builder(Document document) : document_(std::move(document)), models_(document_.models.size()) {
        if (!document_.nodes.empty()) return;
        for (int model = 0; model < std::ssize(models_); ++model) document_.nodes[0].models[model] = model;
    }

    LoadedScene build() {
        if (models_.empty()) fail("it holds no models");
        add_node(0, {});
        if (!animation_.tracks.empty()) {
            // A last key, so that the last frame is shown for as long as the others before the animation repeats.
            Track& track = animation_.tracks.front();
            const std::vector<float> held(track.values.end() - std::ssize(track.values) / std::ssize(track.times),
                                          track.values.end());
            track.values.insert(track.values.end(), held.begin(), held.end());
            track.times.push_back(time_of(document_.last_frame + 1) - 1e-3f);
            unwrap(loaded_.scene.add_animation(std::move(animation_)));
        }
        return std::move(loaded_);
    }

private:
    void add_node(int index, NodeId parent) {
        if (!document_.nodes.contains(index)) fail("there is no node {}", index);
        if (std::ranges::count(path_, index) > 0) fail("node {} is its own ancestor", index);
        check_limit(path_.size(), limits::nesting, "levels of nodes");
        check_limit(++count_, 2 * limits::nodes, "nodes");  // Half of them make none of their own.
        const GraphNode& source = document_.nodes.at(index);

        Node node{.name = source.name,
                  .parent = parent,
                  .visible = !source.hidden && !document_.hidden_layers.contains(source.layer)};
        if (!source.poses.empty()) node.transform = to_transform(source.poses.front());
        // Groups and shapes need no node of their own: the transform above them has made one.
        const NodeId id =
            source.poses.empty() && node.visible && parent ? parent : unwrap(loaded_.scene.add_node(node));
        if (source.poses.size() > 1) animate_poses(id, source.poses);
        add_models(id, source.models);

        path_.push_back(index);
        for (const int child : source.children) add_node(child, id);
        path_.pop_back();
    }

    void add_key(Track& track, int frame, std::initializer_list<float> values) {
        track.times.push_back(time_of(frame));
        for (const float value : values) track.values.push_back(value);
        document_.last_frame = std::max(document_.last_frame, frame);
    }

    void animate_poses(NodeId id, const std::vector<Pose>& poses) {
        check_limit(keys_ += poses.size(), limits::vox_keyframes, "keyframes");
        Track moves{id, Track::Property::translation};
        Track turns{id, Track::Property::rotation, Track::Interpolation::step};
        Track mirrors{id, Track::Property::scale, Track::Interpolation::step};
        for (const Pose& pose : poses) {
            const auto [place, turn, scale] = to_transform(pose);
            add_key(moves, pose.frame, {place.x, place.y, place.z});
            add_key(turns, pose.frame, {turn.x, turn.y, turn.z, turn.w});
            add_key(mirrors, pose.frame, {scale.x, scale.y, scale.z});
        }
        animation_.tracks.insert(animation_.tracks.end(), {moves, turns, mirrors});
    }

    /// A node for each model, shown from its frame until the next one's.
    void add_models(NodeId parent, const std::map<int, int>& models) {
        for (auto entry = models.begin(); entry != models.end(); ++entry) {
            const bool first = entry == models.begin();
            const std::string name = unwrap(loaded_.scene.node(parent)).name;
            Track shown{unwrap(loaded_.scene.add_node(
                            {.name = name, .parent = parent, .visible = first, .voxels = model(entry->second)})),
                        Track::Property::visible, Track::Interpolation::step};
            if (!first) add_key(shown, 0, {0});
            add_key(shown, entry->first, {1});
            if (std::next(entry) != models.end()) add_key(shown, std::next(entry)->first, {0});
            if (models.size() > 1) animation_.tracks.push_back(std::move(shown));
        }
    }

    VoxelsId model(int index) {
        if (index < 0 || index >= std::ssize(models_)) fail("there is no model {}", index);
        if (models_[index]) return models_[index];
        const auto& [size, bytes] = document_.models[index];
        std::vector<Voxel> voxels;
        voxels.reserve(bytes.size() / 4);
        for (std::size_t at = 0; at < bytes.size(); at += 4) {
            if (bytes[at + 3] == 0) continue;
            // Voxel space's X is the file's -Y, so a cube's least corner there is its other one.
            const glm::ivec3 cell = glm::ivec3(bytes[at], bytes[at + 1], bytes[at + 2]) - size / 2;
            voxels.push_back(document_.palette[bytes[at + 3]]);
            voxels.back().position = {-cell.y - 1, cell.x, cell.z};
        }
        return models_[index] = unwrap(loaded_.scene.add_voxel_model(std::move(voxels)));
    }

    Document document_;
    std::vector<VoxelsId> models_;
    LoadedScene loaded_{.settings = {"mode=trixel"}};
    Animation animation_{"animation0"};
    std::vector<int> path_;
    std::size_t count_ = 0;
    std::size_t keys_ = 0;
};

}  // namespace
}  // namespace tessera::vox

namespace tessera {

LoadedScene read_vox(const std::filesystem::path& path) {
    const Bytes bytes = read_file(path);
    return vox::Builder(vox::parse_document(bytes)).build();
}

}  // namespace tessera
