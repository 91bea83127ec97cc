#include "production.hpp"

#include <algorithm>
#include <cmath>

#include "report.hpp"

namespace cli {
namespace {

using namespace tessera;

constexpr int framed_poses = 24;

bool matches(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    for (std::size_t skipped = star; skipped <= name.size(); ++skipped) {
        if (matches(pattern.substr(star + 1), name.substr(skipped))) return true;
    }
    return false;
}

void hide(Scene& scene, const std::string& pattern, const std::string& input) {
    bool found = false;
    for (const NodeId id : scene.nodes()) {
        if (!matches(pattern, value_of(scene.node(id)).name)) continue;
        value_of(scene.set_visible(id, false));
        found = true;
    }
    if (!found) warn(fmt::format("{}: no node is named \"{}\"; `tessera info` lists them", input, pattern));
}

template <class Item>
Item find_named(const std::vector<Item>& items, const std::string& name, std::string_view kind,
                const std::string& input) {
    std::string names;
    for (const Item& item : items) {
        if (item.name == name) return item;
        names += (names.empty() ? "" : ", ") + item.name;
    }
    throw std::runtime_error(
        fmt::format("{}: there is no {} \"{}\"; it has {}", input, kind, name, names.empty() ? "none" : names));
}

}  // namespace

Settings choose_settings(const Options& options, const std::vector<std::string>& from_scene) {
    Settings settings = value_of<UsageError>(look(options.look));
    for (const std::string& assignment : from_scene) value_of(apply_setting(settings, assignment));
    for (const std::string& assignment : options.settings) value_of<UsageError>(apply_setting(settings, assignment));
    return settings;
}

LoadedScene load(const std::string& input) {
    LoadedScene loaded = value_of(load_scene(input));
    std::ranges::for_each(loaded.warnings, warn);
    return loaded;
}

Production::Production(const std::string& input, const Options& options, bool one_pose)
    : input_(input), loaded_(load(input)), settings_(choose_settings(options, loaded_.settings)), fps_(options.fps) {
    for (const std::string& pattern : options.hidden) hide(loaded_.scene, pattern, input);
    if (scene().triangle_count() == 0) throw std::runtime_error(input + ": there are no triangles to draw");
    choose_camera(options);
    choose_animations(options);
    if (!camera_node_) frame_scene(options, one_pose || duration_ == Seconds(0) ? 1 : framed_poses);
}

void Production::choose_camera(const Options& options) {
    if (options.yaw || options.pitch || (!options.camera && loaded_.cameras.empty())) return;
    const NamedCamera chosen =
        options.camera ? find_named(loaded_.cameras, *options.camera, "camera", input_) : loaded_.cameras[0];
    if (value_of(scene().node(chosen.node)).camera_fov_y) {
        camera_node_ = chosen.node;
    } else {
        warn(fmt::format("{}: camera \"{}\" is orthographic, so one that frames the scene stands in for it", input_,
                         chosen.name));
    }
}

void Production::choose_animations(const Options& options) {
    const std::vector<AnimationInfo> all = scene().animations();
    const auto play = [&](const AnimationInfo& animation) {
        playing_.push_back(animation.id);
        duration_ = std::max(duration_, animation.duration);
    };
    for (const std::string& name : options.animations) play(find_named(all, name, "animation", input_));
    if (!options.animations.empty()) return;
    for (const AnimationInfo& animation : all) {
        if (playing_.empty() || (camera_node_ && value_of(scene().moves(animation.id, camera_node_)))) play(animation);
    }
}

// The shot takes in the whole animation, so it is the same whichever frames are asked for.
void Production::frame_scene(const Options& options, int poses) {
    FramingOptions shot{.size = options.size};
    if (options.yaw) shot.yaw = glm::radians(*options.yaw);
    if (options.pitch) shot.pitch = glm::radians(*options.pitch);
    Framing framing(shot);

    for (int pose = 0; pose < poses; ++pose) {
        stage(duration_ * pose / std::max(poses - 1, 1));
        framing.include(scene());
    }
    framing_camera_ = framing.camera();
}

FrameRange Production::whole_animation() const {
    // Key times are floats, so the last one may fall just short of its frame.
    return {0, static_cast<int>(std::min(duration_.count() * fps_ * (1 + 1e-6), 1e9)) + 1};
}

Camera Production::stage(Seconds time) {
    for (const AnimationId animation : playing_) value_of(loaded_.scene.pose(animation, time));
    return camera_node_ ? value_of(scene().camera(camera_node_)) : framing_camera_;
}

void Production::wind_to(int frame, View& view) {
    for (int earlier = 0; earlier < frame; ++earlier)
        value_of(view.skip(scene(), stage(time_of(earlier)), time_of(earlier)));
}

}  // namespace cli
