#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <tessera/sheet.hpp>
#include <variant>
#include <vector>

namespace cli {

enum class Command { view, render, sheet, info, bench, settings, play, import, try_scene, try_module };

/// From `first` up to, but not including, `end`.
struct FrameRange {
    int first = 0;
    int end = 1;
};

struct Options {
    Command command = Command::view;
    std::vector<std::string> inputs;
    std::string output;
    bool json = false;
    bool force = false;
    bool interactive = false;  // A window is already showing something.

    std::optional<glm::ivec2> size;
    std::optional<std::string> look;
    std::vector<std::string> settings;   // As KEY=VALUE, with the options that stand for a setting.
    std::optional<std::string> palette;  // A file, a built-in name or a number of colours.
    std::vector<tessera::ColorSwap> swaps;
    std::vector<std::string> stage_files;
    std::optional<std::string> camera;
    std::optional<float> yaw;  // Degrees.
    std::optional<float> pitch;
    bool frame_all = false;
    std::optional<double> zoom;
    std::optional<int> voxels;  // Along the longest side.
    std::vector<std::string> animations;
    std::vector<std::string> clip_files;
    std::optional<double> fps;
    std::optional<double> turntable;  // Seconds a turn.
    int scale = 1;
    std::optional<FrameRange> frames;
    std::vector<std::string> hidden;
    std::string device;
    bool validate = false;

    tessera::SheetOptions sheet;  // With what does not depend on the model.
    tessera::SheetFiles sheet_files;
    std::vector<std::string> layers;
    std::vector<std::string> bones;
    std::vector<std::string> looped;
    std::vector<std::string> once;

    /// Those that the command line names, not what they name in turn.
    [[nodiscard]] std::vector<std::filesystem::path> files_read() const;
};

/// The options, or an exit status once help or a usage error has been printed.
std::variant<Options, int> parse_options(int count, char** arguments);

}  // namespace cli
