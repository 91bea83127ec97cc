#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <tessera/job.hpp>
#include <tessera/sheet.hpp>
#include <variant>
#include <vector>

namespace cli {

enum class Command { view, render, sheet, info, bench, settings, play, import, try_scene, try_module };

using tessera::FrameRange;

struct Options : tessera::JobOptions {
    Command command = Command::view;
    std::vector<std::string> inputs;
    std::string output;
    bool json = false;
    bool force = false;
    bool interactive = false;  // A window is already showing something.

    int scale = 1;
    std::optional<FrameRange> frames;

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
