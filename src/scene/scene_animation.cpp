// The part of Scene that plays animations.
#include <algorithm>
#include <map>

#include "scene/keyframes.hpp"
#include "scene/scene_data.hpp"
#include "support/failure.hpp"

namespace tessera {
namespace {

void apply(SceneData& scene, const Track& track, std::vector<float> value) {
    if (!scene.nodes().find(track.node)) return;
    Node& node = scene.edit(track.node, Change::Kind::pose).node;
    switch (track.property) {
        case Track::Property::translation: node.transform.translation = {value[0], value[1], value[2]}; break;
        case Track::Property::scale: node.transform.scale = {value[0], value[1], value[2]}; break;
        case Track::Property::rotation:
            node.transform.rotation = glm::normalize(glm::quat(value[3], value[0], value[1], value[2]));
            break;
        case Track::Property::morph_weights: node.morph_weights = std::move(value); break;
        case Track::Property::camera_height: node.camera_height = value[0]; break;
        case Track::Property::camera_zoom: node.camera_zoom = value[0]; break;
        case Track::Property::visible: node.visible = value[0] > 0.5f;
    }
}

float time_within(const AnimationData& animation, Seconds time) {
    if (!std::isfinite(time.count())) fail("the time is not finite");
    // Key times are floats: a frame that falls on the last key must not be rounded into the next repeat.
    const bool repeats = animation.duration > Seconds(0) && time > animation.duration * (1 + 1e-6);
    return static_cast<float>(repeats ? std::fmod(time.count(), animation.duration.count()) : time.count());
}

/// Rigs of one skeleton often differ in a prefix, such as `mixamorig:` and `mixamorig1:`.
std::string bone_name(const Node& node) { return node.name.substr(node.name.rfind(':') + 1); }

}  // namespace

Result<AnimationId> Scene::add_animation(Animation animation) {
    return data_->changing([&] {
        Seconds duration{0};
        for (std::size_t index = 0; const Track& track : animation.tracks) {
            within(fmt::format("track {}", index++), [&] {
                data_->nodes().at(track.node);
                check_track(track);
            });
            duration = std::max(duration, Seconds(track.times.back()));
        }
        for (const Track& track : animation.tracks) data_->edit(track.node, Change::Kind::pose).moved = true;

        return data_->animations.add({std::move(animation), duration}, data_->new_stamp());
    });
}

Result<AnimationId> Scene::add_animation(const Scene& source, AnimationId id, std::string name) {
    return guarded([&] {
        std::map<std::string, NodeId> own;
        for (const NodeId node : nodes()) own.emplace(bone_name(data_->nodes().at(node).node), node);
        own.erase("");
        const std::vector<Track>& tracks = source.data().animations.at(id).animation.tracks;
        Animation animation{std::move(name)};
        std::string lacking;
        for (const Track& track : tracks) {
            const NodeData* original = source.data().nodes().find(track.node);
            if (!original) continue;
            if (const auto found = own.find(bone_name(original->node)); found != own.end()) {
                animation.tracks.emplace_back(track).node = found->second;
            } else {
                lacking = original->node.name;
            }
        }
        if (2 * animation.tracks.size() < tracks.size())
            fail("animation \"{}\" is for another skeleton: most of its nodes, such as \"{}\", are not in the model",
                 animation.name, lacking);
        return unwrap(add_animation(std::move(animation)));
    });
}

Result<> Scene::remove(AnimationId id) {
    return guarded([&] { data_->animations.remove(id); });
}

Result<> Scene::pose(AnimationId id, Seconds time) {
    return data_->changing([&] {
        const AnimationData& animation = data_->animations.at(id);
        const float local = time_within(animation, time);
        for (const Track& track : animation.animation.tracks) apply(*data_, track, sample(track, local));
    });
}

Result<> Scene::blend(std::span<const Playing> clips) {
    return data_->changing([&] {
        struct Mix {
            const Track* track = nullptr;
            std::vector<float> value;
            float weight = 0;
        };
        std::map<std::pair<std::uint64_t, Track::Property>, Mix> mixes;
        for (const auto& [id, time, weight] : clips) {
            const AnimationData& animation = data_->animations.at(id);
            const float local = time_within(animation, time);
            if (!(weight >= 0) || !std::isfinite(weight)) fail("a clip's weight cannot be {}", weight);
            if (weight == 0) continue;
            for (const Track& track : animation.animation.tracks) {
                Mix& mix = mixes[{track.node.stamp, track.property}];
                mix.weight += weight;
                mix.value = mix.track ? mixed(track.property, mix.value, sample(track, local), weight / mix.weight)
                                      : sample(track, local);
                mix.track = &track;
            }
        }
        for (auto& [key, mix] : mixes) apply(*data_, *mix.track, std::move(mix.value));
    });
}

std::vector<AnimationInfo> Scene::animations() const {
    std::vector<AnimationInfo> all;
    for (const AnimationId id : data_->animations.ids()) {
        const auto& [animation, duration] = data_->animations.at(id);
        all.push_back({id, animation.name, duration, std::ranges::all_of(animation.tracks, ends_as_it_starts)});
    }
    return all;
}

Result<bool> Scene::moves(AnimationId animation, NodeId node) const {
    return guarded([&] {
        const auto& tracks = data_->animations.at(animation).animation.tracks;
        for (NodeId id = node; id; id = data_->nodes().at(id).node.parent) {
            if (std::ranges::find(tracks, id, &Track::node) != tracks.end()) return true;
        }
        return false;
    });
}

}  // namespace tessera
