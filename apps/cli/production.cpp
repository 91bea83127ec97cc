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

bool size_follows(const Options& options) { return !options.size && options.command == Command::render; }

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
    for (const std::string& file : options.stage_files)
        stages_.push_back(value_of(load_stage(loaded.files.emplace_back(file))));
    choose_camera(options);
    choose_animations(options);
    if (options.turntable && isometric() && !insists_on_trixels(options)) settings.mode = Settings::Mode::ortho;
    if (camera_node_ && !options.voxels) return;

    if (isometric()) {
        pose(Seconds(0));
        scale_to_voxels(options);
    }
    if (camera_node_) return;
    const auto poses = [&] { return one_pose || duration_ == Seconds(0) ? 1 : framed_poses; };
    // Where the picture grows to fit, nothing has to be left out of it.
    const bool grows = isometric() && size_follows(options) && scene().triangle_count() == 0;
    if (!options.frame_all && !grows) find_subject(poses());
    if (options.turntable) add_turntable(Seconds(*options.turntable), one_pose);
    if (isometric()) frame_isometrically(options, poses());
    if (!isometric()) frame_freely(options, poses());
}

bool Production::insists_on_trixels(const Options& options) const {
    return named.contains("mode") || options.zoom || options.voxels;
}

void Production::find_subject(int poses) {
    Bounds all;
    for (int pose = 0; pose < poses; ++pose) {
        stage(duration_ * pose / std::max(poses - 1, 1));
        const std::optional<Bounds> subject = scene().subject();
        if (!subject) return;
        all.include(*subject);
    }
    for (int corner = 0; corner < 8; ++corner) subject_.push_back(all.corner(corner));
}

Bounds Production::subject() const {
    Bounds bounds;
    for (const glm::vec3 point : subject_) bounds.include(point);
    return subject_.empty() ? scene().bounds() : bounds;
}

// The model turns and the camera stays, so the light and the sky stay too.
void Production::add_turntable(Seconds period, bool one_pose) {
    Scene& scene = loaded.scene;
    const std::vector<NodeId> nodes = scene.nodes();
    const glm::vec3 center = subject().center() * glm::vec3(1, 0, 1);
    for (const glm::vec3 corner : one_pose ? std::vector<glm::vec3>() : std::vector(subject_)) {
        for (int step = 1; step < framed_poses; ++step)
            subject_.push_back(center +
                               camera_rotation(glm::radians(360.0f) * static_cast<float>(step) / framed_poses, 0) *
                                   (corner - center));
    }

    const glm::vec3 axis = center / scene.scale();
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
    const Node node = value_of(scene().node(chosen.node));
    using Mode = Settings::Mode;
    if (isometric() && !node.camera_zoom) return;
    const Mode needed = node.camera_zoom ? Mode::trixel : (node.camera_height ? Mode::ortho : settings.mode);
    if (settings.mode != needed && named.contains("mode")) {
        loaded.warnings.push_back(fmt::format("{}: camera \"{}\" is {}, so one that frames the scene stands in for it",
                                              input, chosen.name,
                                              node.camera_zoom ? "for trixel mode" : "orthographic"));
        return;
    }
    settings.mode = needed;
    camera_node_ = chosen.node;
    fixed_zoom_ = options.zoom;
}

View Production::plain_view(const Renderer& renderer) const {
    View view = value_of(renderer.create_view({size_, settings}), input);
    for (const Stage& own : stages_) value_of(view.add_stage(own));
    return view;
}

void Production::count_colors(const Renderer& renderer, ColorCensus& census) {
    View view = plain_view(renderer);
    for (int sample = 0; sample < (duration_ > Seconds(0) ? palette_samples : 1); ++sample) {
        const Seconds time = duration_ * sample / (palette_samples - 1);
        view.cut();
        census.add(value_of(view.render(scene(), stage(time), time), input));
    }
}

void Production::use_palette(Palette palette) {
    if (palette.empty()) throw std::runtime_error(input + ": there is no opaque pixel to derive a palette from");
    settings.palette.colors = std::move(palette);
    colors_to_derive.reset();
}

View Production::create_view(const Renderer& renderer) {
    if (colors_to_derive) {
        ColorCensus census;
        count_colors(renderer, census);
        use_palette(census.palette(*colors_to_derive));
    }
    return plain_view(renderer);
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
    for (const glm::vec3 point : subject_) framing.include(point);
    for (int pose = 0; pose < poses && subject_.empty(); ++pose) {
        stage(duration_ * pose / std::max(poses - 1, 1));
        framing.include(scene());
    }
    return framing;
}

void Production::frame_freely(const Options& options, int poses) {
    FramingOptions shot{.size = size_, .parallel = parallel()};
    // Under the usual lens, voxels this fine would be smaller than texels, and their rows would beat against them.
    const glm::vec3 half = subject().half_size();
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
    const glm::ivec2 room = (size_follows(options) ? glm::ivec2(limits::image_side) : size_) / scale;
    const double zoom =
        options.zoom.value_or(size_follows(options) ? std::min(framing.zoom(room), 1.0) : framing.zoom(room));
    if (size_follows(options)) size_ = glm::min(framing.size(zoom), 1 << 24) * scale;
    // Any smaller, the model would be a heap of a few cubes, where ortho mode has a sample of it for each pixel.
    constexpr double least_legible_zoom = 1.0 / 8;
    if (zoom < least_legible_zoom && !insists_on_trixels(options)) settings.mode = Settings::Mode::ortho;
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

AnyCamera Production::camera() const {
    if (!camera_node_) return framing_camera_;
    if (!isometric()) return value_of(scene().camera(camera_node_));
    IsoCamera camera = value_of(scene().iso_camera(camera_node_));
    camera.zoom = fixed_zoom_.value_or(camera.zoom);
    return camera;
}

AnyCamera Production::stage(Seconds time) {
    // The camera glides even where poses step.
    const Seconds stepped = stepped_time(settings, time);
    pose(camera_node_ ? time : stepped);
    const AnyCamera gliding = camera();
    if (camera_node_ && stepped != time) pose(stepped);
    if (loaded.script) value_of(loaded.script(loaded.scene, stepped));
    return gliding;
}

void Production::wind_to(int frame, View& view) {
    if (isometric() || parallel()) return;  // Their frames owe nothing to earlier ones.
    for (int earlier = 0; earlier < frame; ++earlier)
        value_of(view.skip(scene(), stage(time_of(earlier)), time_of(earlier)));
}

}  // namespace cli
