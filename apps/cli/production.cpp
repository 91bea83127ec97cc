#include "production.hpp"

#include <algorithm>
#include <cmath>
#include <regex>

#include "report.hpp"

namespace cli {
namespace {

using namespace tessera;

constexpr int framed_poses = 24;
constexpr int palette_samples = 6;
constexpr int usual_voxels = 96;
constexpr float wide_lens = 1.287f;  // 2 atan(3/4), which takes in twice as many texels.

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

Settings choose_settings(const Options& options, const LoadedScene* scene) {
    const std::filesystem::path name = options.look ? std::filesystem::path(*options.look) : (scene ? scene->look : "");
    Settings settings = name.has_extension() ? value_of(load_look(name)) : value_of<UsageError>(load_look(name));
    for (const std::string& assignment : scene ? scene->settings : std::vector<std::string>())
        value_of(apply_setting(settings, assignment));
    for (const std::string& assignment : options.settings) value_of<UsageError>(apply_setting(settings, assignment));
    return settings;
}

LoadedScene load(const std::string& input) {
    LoadedScene loaded = value_of(load_scene(input));
    std::ranges::for_each(loaded.warnings, warn);
    return loaded;
}

Production::Production(const std::string& input, const Options& options, bool one_pose)
    : input_(input),
      loaded_(load(input)),
      settings_(choose_settings(options, &loaded_)),
      size_(options.size.value_or(ViewOptions().size)),
      fps_(options.fps),
      duration_(loaded_.script_period) {
    for (const std::string& pattern : options.hidden) hide(loaded_.scene, pattern, input);
    if ((options.zoom || options.voxels) && !isometric()) throw UsageError("--zoom and --voxels are for trixel mode");
    if (options.palette) choose_palette(*options.palette);
    swap_colors(options.swaps);
    check_content();
    choose_camera(options);
    choose_animations(options);
    const int poses = one_pose || duration_ == Seconds(0) ? 1 : framed_poses;
    if (isometric()) {
        scale_to_voxels(options);
        frame_isometrically(options, poses);
    } else if (!camera_node_) {
        frame_freely(options, poses);
    }
}

void Production::check_content() const {
    if (scene().bounds().empty()) throw std::runtime_error(fmt::format("{}: there is nothing to draw", input_));
}

// Voxels and shapes have a size of their own. Meshes alone may be in any units.
void Production::scale_to_voxels(const Options& options) {
    const bool figures = std::ranges::any_of(scene().nodes(), [&](NodeId id) {
        const Node node = value_of(scene().node(id));
        return node.voxels || node.shape;
    });
    if (figures && !options.voxels) return;
    pose(Seconds(0));
    const glm::vec3 half = scene().bounds().half_size();
    const float longest = 2 * std::max({half.x, half.y, half.z});
    if (longest > 0)
        value_of(loaded_.scene.set_scale(static_cast<float>(options.voxels.value_or(usual_voxels)) / longest));
}

void Production::choose_camera(const Options& options) {
    if (options.yaw || options.pitch || (!options.camera && loaded_.cameras.empty())) return;
    const NamedCamera chosen =
        options.camera ? find_named(loaded_.cameras, *options.camera, "camera", input_) : loaded_.cameras[0];
    if (isometric()) return;
    camera_node_ = chosen.node;
    if (!value_of(scene().node(chosen.node)).camera_height || parallel()) return;
    if (std::ranges::none_of(options.settings,
                             [](const std::string& setting) { return setting.starts_with("mode="); })) {
        settings_.mode = Settings::Mode::ortho;
    } else {
        camera_node_ = {};
        warn(fmt::format("{}: camera \"{}\" is orthographic, so one that frames the scene stands in for it", input_,
                         chosen.name));
    }
}

// A file of that name comes first, so that no new built-in name can change what a script does.
void Production::choose_palette(const std::string& choice) {
    const bool is_file = std::filesystem::exists(choice) || choice.find_first_of("./\\") != std::string::npos;
    if (is_file) {
        settings_.palette.colors = value_of(load_palette(choice));
    } else if (std::regex_match(choice, std::regex("\\d{1,9}"))) {
        colors_to_derive_ = std::stoi(choice);
        if (colors_to_derive_ < 1 || colors_to_derive_ > static_cast<int>(largest_palette))
            throw UsageError(fmt::format("--palette derives 1 to {} colours", largest_palette));
    } else {
        settings_.palette.colors = value_of<UsageError>(built_in_palette(choice));
    }
}

void Production::swap_colors(const std::vector<ColorSwap>& swaps) {
    if (swaps.empty()) return;
    for (const NodeId id : scene().nodes()) {
        if (!value_of(scene().node(id)).parent) value_of<UsageError>(loaded_.scene.set_swaps(id, swaps));
    }
}

View Production::create_view(const Renderer& renderer, bool time_stages) {
    if (colors_to_derive_) {
        // From all through the animation, so that it is the same whichever frames are asked for.
        settings_.palette.colors = {};
        View view = value_of(renderer.create_view({size_, settings_}));
        std::vector<Image> pictures;
        for (int sample = 0; sample < (duration_ > Seconds(0) ? palette_samples : 1); ++sample) {
            const Seconds time = duration_ * sample / (palette_samples - 1);
            view.cut();
            pictures.push_back(value_of(view.render(scene(), stage(time), time)));
        }
        settings_.palette.colors = value_of(derive_palette(pictures, *colors_to_derive_));
    }
    return value_of(renderer.create_view({size_, settings_, time_stages}));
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
        const bool asked =
            loaded_.playing.empty() ? playing_.empty() : std::ranges::count(loaded_.playing, animation.id) > 0;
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
    const int scale = settings_.trixel.scale;
    const bool size_follows = !options.size && options.command == Command::render;
    const double zoom = options.zoom.value_or(size_follows ? 1 : framing.zoom(size_ / scale));
    if (size_follows) size_ = glm::min(framing.size(zoom), 1 << 24) * scale;
    framing_camera_ = framing.camera(zoom);
}

FrameRange Production::whole_animation() const {
    // Key times are floats, so the last one may fall just short of its frame.
    return {0, static_cast<int>(std::min(duration_.count() * fps_ * (1 + 1e-6), 1e9)) + 1};
}

void Production::pose(Seconds time) {
    for (const AnimationId animation : playing_) value_of(loaded_.scene.pose(animation, time));
}

AnyCamera Production::stage(Seconds time) {
    // The camera glides even where poses step.
    const Seconds stepped = stepped_time(settings_, time);
    pose(camera_node_ ? time : stepped);
    const AnyCamera camera = camera_node_ ? AnyCamera(value_of(scene().camera(camera_node_))) : framing_camera_;
    if (camera_node_ && stepped != time) pose(stepped);
    if (loaded_.script) value_of(loaded_.script(loaded_.scene, stepped));
    return camera;
}

void Production::wind_to(int frame, View& view) {
    if (isometric() || parallel()) return;  // Their frames owe nothing to earlier ones.
    for (int earlier = 0; earlier < frame; ++earlier)
        value_of(view.skip(scene(), stage(time_of(earlier)), time_of(earlier)));
}

}  // namespace cli
