#include "formats/toml/paths.hpp"

#include <algorithm>

#include "support/failure.hpp"

namespace tessera::scene_file {
namespace {

/// Each key's tangent points from the key before it to the one after. A path that ends where it began has no corner.
template <class Value>
Track track_of(const SceneFile::Item& item, NodeId node, Track::Property property, const std::vector<Value>& values,
               bool smooth) {
    Track track{node, property, smooth ? Track::Interpolation::cubic : Track::Interpolation::linear};
    const auto add = [&](Value value) {
        track.values.insert(track.values.end(), &value[0], &value[0] + Value::length());
    };
    const std::size_t last = values.size() - 1;
    for (std::size_t key = 0; key <= last; ++key) {
        const bool wraps = last > 1 && values.front() == values.back() && key % last == 0;
        const std::size_t before = wraps ? last - 1 : std::max<std::size_t>(key, 1) - 1;
        const std::size_t after = wraps ? 1 : std::min(key + 1, last);
        const float span =
            item.keys[after].time - item.keys[before].time + (wraps ? item.keys[last].time - item.keys[0].time : 0);
        const Value tangent = span > 0 ? (values[after] - values[before]) / span : Value(0);
        track.times.push_back(item.keys[key].time);
        if (smooth) add(tangent);
        add(values[key]);
        if (smooth) add(tangent);
    }
    return track;
}

/// For the keys that mention it.
void add_lens_track(Animation& animation, const SceneFile::Item& item, Track track, float SceneFile::Key::*member) {
    for (const SceneFile::Key& key : item.keys) {
        if (key.*member == 0) continue;
        track.times.push_back(key.time);
        track.values.push_back(key.*member);
    }
    if (!track.times.empty()) animation.tracks.push_back(std::move(track));
}

}  // namespace

Transform to_transform(const SceneFile::Place& place) {
    const glm::vec3 angles = glm::radians(place.rotation);
    const glm::quat facing =
        place.look_at ? look_at(place.position, *place.look_at).rotation : camera_rotation(angles.x, angles.y);
    return {place.position, facing * glm::angleAxis(angles.z, glm::vec3(0, 0, 1)), place.scale};
}

Animation path_of(const SceneFile::Item& item, NodeId node) {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;
    for (const SceneFile::Key& key : item.keys) {
        if (key.time < 0 || (!positions.empty() && key.time <= (&key - 1)->time))
            fail("the times of its keys must rise from 0, and {} does not", key.time);
        if (key.height != 0 && !(key.height > 0 && item.camera && item.camera->height > 0))
            fail("a key's height must be above 0, and needs a camera with a height");
        if (key.zoom != 0 && !(is_valid_zoom(key.zoom) && item.camera && item.camera->zoom > 0))
            fail("a key's zoom must be one that trixel mode has, and needs a camera with a zoom");
        const auto [position, turn, scale] = to_transform(key);
        const glm::vec4 rotation(turn.x, turn.y, turn.z, turn.w);
        positions.push_back(position);
        rotations.push_back(!rotations.empty() && glm::dot(rotation, rotations.back()) < 0 ? -rotation : rotation);
        scales.push_back(scale);
    }
    // What no key mentions stays as the node has it.
    Animation animation{item.name.empty() ? "path" : item.name};
    const auto moves = [](const auto& values, auto usual) {
        return std::ranges::count(values, usual) != std::ssize(values);
    };
    if (moves(positions, glm::vec3(0)))
        animation.tracks.push_back(track_of(item, node, Track::Property::translation, positions, item.smooth));
    if (moves(rotations, glm::vec4(0, 0, 0, 1)))
        animation.tracks.push_back(track_of(item, node, Track::Property::rotation, rotations, item.smooth));
    if (moves(scales, glm::vec3(1)))
        animation.tracks.push_back(track_of(item, node, Track::Property::scale, scales, item.smooth));
    add_lens_track(animation, item, {node, Track::Property::camera_height}, &SceneFile::Key::height);
    add_lens_track(animation, item, {node, Track::Property::camera_zoom, Track::Interpolation::step},
                   &SceneFile::Key::zoom);
    return animation;
}

}  // namespace tessera::scene_file
