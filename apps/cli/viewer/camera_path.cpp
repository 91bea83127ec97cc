#include "viewer/camera_path.hpp"

#include "report.hpp"
#include "text.hpp"

namespace cli {
namespace {

using namespace tessera;
namespace fs = std::filesystem;

constexpr Seconds key_interval{0.1};

/// As SceneFile::Place has them.
glm::vec3 angles_of(const Camera& camera) {
    const glm::vec3 ahead = camera.forward();
    const float yaw = std::atan2(-ahead.x, -ahead.z);
    const float pitch = std::asin(std::clamp(-ahead.y, -1.0f, 1.0f));
    const glm::quat roll = glm::inverse(camera_rotation(yaw, pitch)) * camera.rotation;
    return glm::degrees(glm::vec3(yaw, pitch, 2 * std::atan(roll.z / roll.w)));
}

/// Lengths are those of the scene before it was scaled.
SceneFile::Key key_of(const AnyCamera& any, bool parallel, float scale) {
    if (const auto* iso = std::get_if<IsoCamera>(&any)) {
        const glm::vec3 angles(45 + 90 * (iso->turns & 3), 30, 0);
        return {
            {world_from_voxel(iso->target / static_cast<double>(scale)), angles}, 0, 0, static_cast<float>(iso->zoom)};
    }
    const auto& camera = std::get<Camera>(any);
    if (!parallel) return {{camera.position / scale, angles_of(camera)}};
    const float height = camera.height > 0 ? camera.height : 2 * std::tan(camera.fov_y / 2) * camera.focus;
    return {{(camera.position + camera.forward() * camera.focus) / scale, angles_of(camera)}, 0, height / scale};
}

/// For a file in the input's own folder.
SceneFile scene_of(Document& document) {
    const RenderJob& job = document.job();
    const Scene& scene = job.scene();
    if (suffix_of(job.input) == ".toml") return value_of(read_scene_file(job.input));
    SceneFile::Item model;
    model.model = document.name();
    for (const AnimationInfo& animation : scene.animations()) {
        if (std::ranges::count(job.playing(), animation.id) > 0) model.animation = animation.name;
    }
    for (const NodeId id : scene.nodes()) {
        const Node node = value_of(scene.node(id));
        if (!node.visible && !node.name.empty()) model.hide.push_back(node.name);
    }
    model.swaps = document.options().swaps;
    return {.nodes = {model}};
}

}  // namespace

void CameraPath::add(const AnyCamera& camera, Seconds time) {
    if (!samples_.empty() && time <= samples_.back().first) return;
    // The latest stands in for the end of the path until it is far enough from the one before.
    if (samples_.size() > 1 && samples_.back().first - samples_.end()[-2].first < key_interval) samples_.pop_back();
    samples_.emplace_back(time, camera);
}

void CameraPath::save(Document& document, const fs::path& path) const {
    if (samples_.empty()) throw std::runtime_error("nothing was recorded");
    const Settings& settings = document.view().settings();
    const bool parallel = settings.mode == Settings::Mode::ortho;
    const float scale = document.job().scene().scale();
    SceneFile::Item eye;
    eye.name = "recorded";
    for (const auto& [time, camera] : samples_)
        eye.keys.emplace_back(key_of(camera, parallel, scale)).time = static_cast<float>(time.count());
    eye.camera = {.height = eye.keys[0].height, .zoom = eye.keys[0].zoom};
    if (const auto* first = std::get_if<Camera>(&samples_.front().second)) {
        eye.camera->fov = glm::degrees(first->fov_y);
        eye.camera->focus = parallel ? 0 : first->focus / scale;
    } else {
        eye.smooth = false;  // A curve would overshoot where a drag stops.
    }

    SceneFile file = scene_of(document);
    file.nodes.insert(file.nodes.begin(), eye);
    file.look = file.palette = "";
    file.scale = scale;
    file.settings.clear();
    for (const SettingInfo& setting : describe_settings(settings))
        file.settings.push_back(setting.key + '=' + setting.value);
    value_of(save_scene_file(file, path));
}

}  // namespace cli
