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
    Seconds script_period{
        0};  ///< Also how long particles and sprites take to repeat, or the length that the file gives.
    std::filesystem::path look;        ///< That the scene asks for, if any, for load_look.
    std::vector<AnimationId> playing;  ///< If there are any, the scene asks for all of these to play at once.
};

/// Reads a .gltf, .glb, .vox or scene .toml file, or builds a scene named `demo:NAME`.
Result<LoadedScene> load_scene(const std::filesystem::path& input);

}  // namespace tessera
