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

/// For a file in the input's own folder.
SceneFile scene_of(Document& document) {
    const Production& production = document.production();
    const Scene& scene = production.scene();
    if (suffix_of(production.input) == ".toml") return value_of(read_scene_file(production.input));
    SceneFile::Item model;
    model.model = document.name();
    for (const AnimationInfo& animation : scene.animations()) {
        if (std::ranges::count(production.playing(), animation.id) > 0) model.animation = animation.name;
    }
    for (const NodeId id : scene.nodes()) {
        const Node node = value_of(scene.node(id));
        if (!node.visible && !node.name.empty()) model.hide.push_back(node.name);
    }
    model.swaps = document.options().swaps;
    return {.nodes = {model}};
}

}  // namespace

void CameraPath::add(const Camera& camera, Seconds time) {
    if (!samples_.empty() && time <= samples_.back().first) return;
    // The latest stands in for the end of the path until it is far enough from the one before.
    if (samples_.size() > 1 && samples_.back().first - samples_.end()[-2].first < key_interval) samples_.pop_back();
    samples_.emplace_back(time, camera);
}

void CameraPath::save(Document& document, const fs::path& path) const {
    if (samples_.empty()) throw std::runtime_error("nothing was recorded");
    const Settings& settings = document.view().settings();
    const bool parallel = settings.mode == Settings::Mode::ortho;
    const Camera& first = samples_.front().second;
    SceneFile::Item eye;
    eye.name = "recorded";
    eye.camera = {glm::degrees(first.fov_y)};
    if (parallel) eye.camera->height = first.height > 0 ? first.height : 2 * std::tan(first.fov_y / 2) * first.focus;
    for (const auto& [time, camera] : samples_) {
        const glm::vec3 position = camera.position + camera.forward() * (parallel ? camera.focus : 0);
        eye.keys.push_back({{position, angles_of(camera)}, static_cast<float>(time.count())});
    }

    SceneFile file = scene_of(document);
    file.nodes.insert(file.nodes.begin(), eye);
    file.look = file.palette = "";
    file.settings.clear();
    for (const SettingInfo& setting : describe_settings(settings))
        file.settings.push_back(setting.key + '=' + setting.value);
    value_of(save_scene_file(file, path));
}

}  // namespace cli
