// Scene files and look files. docs/scenes.md describes the text.
#pragma once

#include <filesystem>

#include "tessera/load.hpp"
#include "tessera/settings.hpp"

namespace tessera {

/// What a scene file says. Paths are UTF-8, and relative to the file.
struct SceneFile {
    struct Place {
        glm::vec3 position{0};
        glm::vec3 rotation{0};  ///< Degrees of yaw and pitch, as in camera_rotation, and then of roll.
        glm::vec3 scale{1};
        std::optional<glm::vec3> look_at;  ///< A point for -Z to face, in place of `rotation`.
    };
    struct Key : Place {
        float time = 0;    ///< Seconds.
        float height = 0;  ///< Of the node's camera, as in Lens. 0 leaves it as the camera has it.
        float zoom = 0;    ///< Likewise.
    };
    struct Box {
        glm::vec3 size{1};
        Pixel color{255, 255, 255, 255};  ///< An alpha below 255 makes it glass.
        Pixel emission{0, 0, 0, 255};
        bool unlit = false;
        std::vector<Pixel> ramp;
    };
    struct Lens {
        float fov = 60;    ///< Degrees, top to bottom.
        float height = 0;  ///< Above 0, the camera is parallel.
        float zoom = 0;    ///< Above 0, it is for trixel mode, as in IsoCamera.
        float focus = 0;   ///< As in Camera.
    };
    struct Picture : Sprite {
        std::string image;
    };
    struct Item : Place {
        std::string name;
        std::string parent;  ///< The name of an earlier item.
        bool visible = true;
        std::uint64_t entity = 0;
        std::string model;
        std::string animation;          ///< Of the model: its first unless one is named, or "none".
        std::vector<std::string> hide;  ///< Names of the model's nodes.
        std::optional<Box> box;
        std::optional<Shape> shape;
        std::optional<Text> text;
        std::optional<Canvas> canvas;
        std::optional<Light> light;
        std::optional<Lens> camera;
        std::optional<Picture> sprite;
        std::optional<Emitter> emitter;
        Outlines outlines;
        std::vector<ColorSwap> swaps;
        std::vector<Place> instances;  ///< If there are any, what it shows stands at each of these, within it.
        std::vector<Key> keys;
        bool smooth = true;  ///< Its path curves through the keys; otherwise it runs straight.
        int line = 0;        ///< In the file that it was read from, for messages.
    };

    std::string look;                   ///< A built-in name or a look file.
    std::string palette;                ///< A palette file.
    float duration = 0;                 ///< Seconds that a clip lasts, if longer than its animations.
    std::vector<std::string> settings;  ///< As KEY=VALUE.
    std::vector<Item> nodes;
    float scale = 1;  ///< As Scene::set_scale.
};

/// load_scene reads and builds one in a single call.
Result<SceneFile> read_scene_file(const std::filesystem::path& path);
Result<> save_scene_file(const SceneFile& file, const std::filesystem::path& path);
Result<LoadedScene> build_scene(const SceneFile& file, const std::filesystem::path& folder,
                                const LoadOptions& options = {});

/// A built-in look, or a look file if the name ends in .toml.
Result<Settings> load_look(const std::filesystem::path& name);
/// A look as the built-in one that it starts from, and what its files then say.
struct LookLayers {
    Settings base;
    std::vector<std::string> settings;  ///< As KEY=VALUE, in the order in which they apply.
};
Result<LookLayers> load_look_layers(const std::filesystem::path& name);

/// Writes every setting, so that later defaults cannot change the look. But a look serves any model and any output, so
/// `mode` and `output.transparent` are left out while they are at their defaults.
Result<> save_look(const Settings& settings, const std::filesystem::path& path);

}  // namespace tessera
