#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tessera/scene.hpp"

namespace tessera {

struct NamedCamera {
    std::string name;
    NodeId node;
};

struct LoadedScene {
    Scene scene;
    std::vector<NamedCamera> cameras;   ///< In the file's order.
    std::vector<std::string> settings;  ///< What the scene asks for, as KEY=VALUE for apply_setting.
    std::vector<std::string> warnings;  ///< What could not be shown, and why.
    /// Movement that keyframes cannot express, which repeats every `script_period`. If set, call it each frame.
    std::function<Result<>(Scene&, Seconds)> script;
    Seconds script_period{0};
};

/// Reads a .gltf, .glb or .vox file, or builds a scene named `demo:NAME`.
Result<LoadedScene> load_scene(const std::filesystem::path& input);

}  // namespace tessera
