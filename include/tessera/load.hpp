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
    /// Also how long particles and sprites take to repeat, or the length that the file gives.
    Seconds script_period{0};
    std::filesystem::path look;                ///< That the scene asks for, if any, for load_look.
    std::vector<AnimationId> playing;          ///< If there are any, the scene asks for all of these to play at once.
    std::vector<std::filesystem::path> files;  ///< That it was read from, textures and models included.
};

struct LoadOptions {
    /// The `tessera` program, which reads FBX and OBJ files in a process of its own, where a damaged one can do no
    /// harm. A bare name is sought on the PATH.
    std::filesystem::path importer = "tessera";
    /// That program also reads any other file first, so that one which crashes a decoder is an error. For glTF and
    /// scene files, it doubles the time.
    bool try_first = false;
};

/// Reads a .gltf, .glb, .fbx, .obj, .vox or scene .toml file, or builds a scene named `demo:NAME`.
/// Any thread may call it.
Result<LoadedScene> load_scene(const std::filesystem::path& input, const LoadOptions& options = {});

}  // namespace tessera
