#include "production.hpp"

#include <algorithm>
#include <cmath>

#include "report.hpp"

namespace cli {
namespace {

using namespace tessera;

constexpr int framed_poses = 24;
constexpr int palette_samples = 6;

constexpr float wide_lens = 1.287f;  // 2 atan(3/4), which takes in twice as many texels.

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

Production::Production(const std::string& input, const Options& options, bool one_pose)
    : Model(input, options),
      size_(options.size.value_or(ViewOptions().size)),
      fps_(options.fps.value_or(30)),
      duration_(loaded.script_period) {
    std::ranges::for_each(loaded.warnings, warn);
    for (const std::string& file : options.stage_files)
        stages_.push_back(value_of(load_stage(loaded.files.emplace_back(file))));
    choose_camera(options);
    choose_animations(options);
    if (options.turntable) add_turntable(Seconds(*options.turntable), options);
    const int poses = one_pose || duration_ == Seconds(0) ? 1 : framed_poses;
    if (isometric()) {
        pose(Seconds(0));
        scale_to_voxels(options);
        frame_isometrically(options, poses);
    } else if (!camera_node_) {
        frame_freely(options, poses);
    }
}

// The model turns and the camera stays, so the light and the sky stay too.
void Production::add_turntable(Seconds period, const Options& options) {
    if (isometric() && !options.names_mode() && !options.zoom && !options.voxels) settings.mode = Settings::Mode::ortho;
    Scene& scene = loaded.scene;
    const std::vector<NodeId> nodes = scene.nodes();
    const glm::vec3 axis = scene.bounds().center() * glm::vec3(1, 0, 1);
    const NodeId table = value_of(scene.add_node({.transform = {.translation = axis}}));
    const NodeId top = value_of(scene.add_node({.parent = table, .transform = {.translation = -axis}}));
    for (const NodeId id : nodes) {
        if (!value_of(scene.node(id)).parent) value_of(scene.set_parent(id, top));
    }
    Track turn{table, Track::Property::rotation};
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const glm::quat rotation = camera_rotation(glm::radians(90.0f) * static_cast<float>(quarter), 0);
        turn.times.push_back(static_cast<float>(period.count() * quarter / 4));
        turn.values.insert(turn.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
    }
    playing_.push_back(value_of(scene.add_animation({"turntable", {turn}})));
    duration_ = period;
    loops_ = true;
}

void Production::choose_camera(const Options& options) {
    if (options.yaw || options.pitch || options.turntable || (!options.camera && loaded.cameras.empty())) return;
    const NamedCamera chosen =
        options.camera ? find_named(loaded.cameras, *options.camera, "camera", input) : loaded.cameras[0];
    if (isometric()) return;
    camera_node_ = chosen.node;
    if (!value_of(scene().node(chosen.node)).camera_height || parallel()) return;
    if (!options.names_mode()) {
        settings.mode = Settings::Mode::ortho;
    } else {
        camera_node_ = {};
        warn(fmt::format("{}: camera \"{}\" is orthographic, so one that frames the scene stands in for it", input,
                         chosen.name));
    }
}

View Production::create_view(const Renderer& renderer) {
    const auto create = [&] {
        View view = value_of(renderer.create_view({size_, settings}), input);
        for (const Stage& own : stages_) value_of(view.add_stage(own));
        return view;
    };
    if (colors_to_derive) {
        // From all through the animation, so that it is the same whichever frames are asked for.
        settings.palette.colors = {};
        View view = create();
        std::vector<Image> pictures;
        for (int sample = 0; sample < (duration_ > Seconds(0) ? palette_samples : 1); ++sample) {
            const Seconds time = duration_ * sample / (palette_samples - 1);
            view.cut();
            pictures.push_back(value_of(view.render(scene(), stage(time), time)));
        }
        settings.palette.colors = value_of(derive_palette(pictures, *colors_to_derive));
    }
    return create();
}

void Production::choose_animations(const Options& options) {
    const std::vector<AnimationInfo> all = scene().animations();
    const auto play = [&](const AnimationInfo& animation) {
        playing_.push_back(animation.id);
        if (animation.duration >= duration_) loops_ = animation.loops;
        duration_ = std::max(duration_, animation.duration);
    };
    for (const std::string& name : options.animations) play(find_named(all, name, "animation", input));
    if (!options.animations.empty()) return;
    for (const AnimationInfo& animation : all) {
        const bool asked =
            loaded.playing.empty() ? playing_.empty() : std::ranges::count(loaded.playing, animation.id) > 0;
        if (asked || (camera_node_ && value_of(scene().moves(animation.id, camera_node_)))) play(animation);
    }
}

// The shot takes in the whole animation, so it is the same whichever frames are asked for.
template <class AnyFraming>
AnyFraming Production::take_in_poses(AnyFraming framing, int poses) {
    for (int pose = 0; pose < poses; ++pose) {
        stage(duration_ * pose / std::max(poses - 1, 1));
        framing.include(scene());
    }
    return framing;
}

void Production::frame_freely(const Options& options, int poses) {
    FramingOptions shot{.size = size_, .parallel = parallel()};
    // Under the usual lens, voxels this fine would be smaller than texels, and their rows would beat against them.
    const glm::vec3 half = scene().bounds().half_size();
    if (!parallel() && scene().voxel_count() > 0 && 2 * std::max({half.x, half.y, half.z}) > usual_voxels)
        shot.fov_y = wide_lens;
    if (options.yaw) shot.yaw = glm::radians(*options.yaw);
    if (options.pitch) shot.pitch = glm::radians(*options.pitch);
    framing_camera_ = take_in_poses(Framing(shot), poses).camera();
}

void Production::frame_isometrically(const Options& options, int poses) {
    const float turns = (options.yaw.value_or(45) - 45) / 90;
    if (turns != std::round(turns) || options.pitch.value_or(30) != 30)
        throw UsageError("trixel mode has yaws 45, 135, 225 and 315, and pitch 30");
    const IsoFraming framing = take_in_poses(IsoFraming(static_cast<int>(turns) & 3), poses);
    const int scale = settings.trixel.scale;
    const bool size_follows = !options.size && options.command == Command::render;
    const double zoom = options.zoom.value_or(size_follows ? 1 : framing.zoom(size_ / scale));
    if (size_follows) size_ = glm::min(framing.size(zoom), 1 << 24) * scale;
    framing_camera_ = framing.camera(zoom);
}

FrameRange Production::whole_animation(bool to_repeat) const {
    const double frames = duration_.count() * fps_;
    if (frames >= limits::frames)
        throw std::runtime_error(
            fmt::format("{}: its animation has {:.0f} frames; the most is {}", input, frames, limits::frames));
    // Key times are floats, so the last one may fall just short of its frame.
    return {0, to_repeat && loops_ ? std::max(static_cast<int>(std::lround(frames)), 1)
                                   : static_cast<int>(frames * (1 + 1e-6)) + 1};
}

void Production::pose(Seconds time) {
    for (const AnimationId animation : playing_) value_of(loaded.scene.pose(animation, time));
}

AnyCamera Production::stage(Seconds time) {
    // The camera glides even where poses step.
    const Seconds stepped = stepped_time(settings, time);
    pose(camera_node_ ? time : stepped);
    const AnyCamera camera = camera_node_ ? AnyCamera(value_of(scene().camera(camera_node_))) : framing_camera_;
    if (camera_node_ && stepped != time) pose(stepped);
    if (loaded.script) value_of(loaded.script(loaded.scene, stepped));
    return camera;
}

void Production::wind_to(int frame, View& view) {
    if (isometric() || parallel()) return;  // Their frames owe nothing to earlier ones.
    for (int earlier = 0; earlier < frame; ++earlier)
        value_of(view.skip(scene(), stage(time_of(earlier)), time_of(earlier)));
}

}  // namespace cli
