#include "options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <regex>
#include <tessera/camera.hpp>
#include <tessera/iso.hpp>
#include <tessera/limits.hpp>
#include <tessera/settings.hpp>
#include <tessera/version.hpp>

#include "report.hpp"

namespace cli {
namespace {

/// Two whole numbers, of at least `least`, with one of `separators` between them.
std::optional<glm::ivec2> parse_pair(const std::string& text, const char* separators, int least) {
    glm::ivec2 pair(0);
    const char* const end = text.data() + text.size();
    const char* const middle = text.data() + std::min(text.find_first_of(separators), text.size());
    const auto read = [&](const char* from, const char* to, int& number) {
        const auto result = std::from_chars(from, to, number);
        return result.ec == std::errc() && result.ptr == to && number >= least;
    };
    return middle != end && read(text.data(), middle, pair.x) && read(middle + 1, end, pair.y) ? std::optional(pair)
                                                                                               : std::nullopt;
}

CLI::Validator between(double least, double greatest) {
    return {[=](const std::string& text) {
                double value = 0;
                const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= greatest;
                return fits ? "" : fmt::format("\"{}\" is not a number from {} to {}", text, least, greatest);
            },
            ""};
}

void add_look_options(CLI::App& command, Options& options) {
    command
        .add_option("--look", options.look,
                    fmt::format("A look file, or one of {}", fmt::join(tessera::look_names(), ", ")))
        ->type_name("NAME");
    command.add_option("--set", options.settings, "One setting; `tessera settings` lists them. Repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

tessera::ColorSwap parse_swap(const std::string& text) {
    std::smatch parts;
    if (!std::regex_match(
            text, parts, std::regex(R"(\s*#?([[:xdigit:]]{6})\s*=\s*#?([[:xdigit:]]{6})\s*(?:~\s*(0?\.\d{1,6}))?\s*)")))
        throw CLI::ValidationError("--swap",
                                   "\"" + text + "\" is not FROM=TO, such as c03030=3050c0 or c03030=3050c0~0.12");
    const auto color = [&](std::size_t part) {
        const auto channel = [&](std::size_t at) {
            return static_cast<std::uint8_t>(std::stoi(parts.str(part).substr(at, 2), nullptr, 16));
        };
        return tessera::Pixel{channel(0), channel(2), channel(4), 255};
    };
    return {color(1), color(2), parts[3].matched ? std::stof(parts[3]) : tessera::ColorSwap().tolerance};
}

void add_color_options(CLI::App& command, Options& options) {
    command
        .add_option("--palette", options.palette,
                    fmt::format("A palette file; {}; or a number of colours to derive from the scene",
                                fmt::join(tessera::built_in_palette_names(), ", ")))
        ->type_name("FILE|NAME|N");
    command
        .add_option_function<std::vector<std::string>>(
            "--swap",
            [&](const std::vector<std::string>& texts) {
                std::ranges::transform(texts, std::back_inserter(options.swaps), parse_swap);
            },
            "Repaint a colour and its shades, as RRGGBB=RRGGBB. Up to 4")
        ->type_name("FROM=TO")
        ->allow_extra_args(false);
}

CLI::Option* add_view_option(CLI::App& command, Options& options) {
    std::vector<std::string> names;
    for (const tessera::ViewPreset& preset : tessera::view_presets) names.emplace_back(preset.name);
    const auto choose = [&](const std::string& name) {
        const auto* preset = std::ranges::find(tessera::view_presets, name, &tessera::ViewPreset::name);
        options.yaw = options.yaw.value_or(preset->yaw);
        options.pitch = options.pitch.value_or(preset->pitch);
    };
    return command.add_option_function<std::string>("--view", choose, "Frame the scene from a usual yaw and pitch")
        ->transform(CLI::IsMember(names, CLI::ignore_case));
}

CLI::Option* add_list(CLI::App& command, const char* name, std::vector<std::string>& list, const char* type,
                      const std::string& help) {
    return command.add_option(name, list, help + ". Repeatable")->type_name(type)->allow_extra_args(false);
}

void add_device_options(CLI::App& command, Options& options) {
    command.add_option("--device", options.device, "Part of a Vulkan device's name (the fastest)")->type_name("NAME");
    command.add_flag("--validate", options.validate, "Run the Vulkan validation layers, and fail on any message");
}

void add_size_option(CLI::App& command, Options& options, const char* help) {
    const auto take = [&](const std::string& text) {
        options.size = parse_pair(text, "xX", 1);
        if (!options.size)
            throw CLI::ValidationError("--size", "\"" + text + "\" is not WIDTHxHEIGHT, such as 1280x720");
    };
    command.add_option_function<std::string>("--size", take, help)->type_name("WxH");
}

void add_drawing_options(CLI::App& command, Options& options) {
    const bool sheet = command.get_name() == "sheet";
    add_look_options(command, options);
    add_color_options(command, options);
    command
        .add_option_function<std::string>(
            "--mode", [&](const std::string& mode) { options.settings.push_back("mode=" + mode); },
            sheet ? "ortho or trixel (trixel for .vox from up to 4 directions)"
                  : "splat, trixel, ortho, or forward for plain shading (trixel for .vox, else splat)")
        ->type_name("MODE");
    command.add_flag_callback(
        "--transparent", [&] { options.settings.emplace_back("output.transparent=true"); }, "No sky");
    add_size_option(command, options,
                    sheet ? "One cell (64 tall and as wide as it needs; trixel mode fits the model)"
                          : "Output pixels (1280x720; a trixel render fits the model)");
    const std::array angles{
        command.add_option("--yaw", options.yaw, "Frame the scene from this side: 0 is the front, 90 is +X (45)")
            ->type_name("DEGREES")
            ->check(between(-3600, 3600)),
        command.add_option("--pitch", options.pitch, "Frame the scene from this height (30)")
            ->type_name("DEGREES")
            ->check(between(-90, 90)),
        add_view_option(command, options)};
    if (!sheet) {
        auto* camera = command
                           .add_option("--camera", options.camera,
                                       "A camera of the file (its first, else one that frames the scene)")
                           ->type_name("NAME");
        for (CLI::Option* angle : angles) angle->excludes(camera);
        command
            .add_flag("--frame-all", options.frame_all,
                      "Frame all of the scene, with its wide ground and its far props")
            ->excludes(camera);
        add_list(command, "--stage", options.stage_files, "FILE", "Run a fragment shader of your own on the picture");
        command.add_option("--turntable", options.turntable, "Turn the model once in this time")
            ->type_name("SECONDS")
            ->check(between(0.01, 86400))
            ->excludes(camera);
    }
    command
        .add_option_function<std::string>(
            "--zoom",
            [&](const std::string& text) {
                double zoom = 0;
                const auto fraction = parse_pair(text, "/", 1);
                if (fraction) zoom = static_cast<double>(fraction->x) / fraction->y;
                if (!(fraction || CLI::detail::lexical_cast(text, zoom)) || !tessera::is_valid_zoom(zoom)) {
                    throw CLI::ValidationError(
                        "--zoom",
                        "\"" + text + "\" is not 1/2, 1/4 and so on to 1/256, or a whole number from 1 to 64");
                }
                options.zoom = zoom;
            },
            "Trixel mode: a voxel is 4N pixels wide (fits --size, else 1)")
        ->type_name("N");
    command
        .add_option("--voxels", options.voxels,
                    "Trixel mode: scale the scene to this many voxels along its longest side (96 for meshes alone)")
        ->type_name("N")
        ->check(between(1, 4096));
    add_list(
        command, "--animation", options.animations, "NAME",
        sheet ? "Draw these clips; * matches any text (all)" : "Play this animation (the first, and the camera's)");
    add_list(command, "--clips", options.clip_files, "FILE", "Add the animations of a file with the same skeleton");
    add_list(command, "--hide", options.hidden, "NAME", "Leave out these nodes; * matches any text");
    add_device_options(command, options);
}

void add_frame_options(CLI::App& command, Options& options) {
    command.add_option("--fps", options.fps, "Frames a second (30)")->type_name("N")->check(between(0.001, 10000));
    command
        .add_option_function<std::string>(
            "--frames",
            [&](const std::string& text) {
                const auto range = parse_pair(text, ":", 0);
                if (!range || range->x >= range->y)
                    throw CLI::ValidationError("--frames", "\"" + text + "\" is not A:B with A below B, such as 0:30");
                if (range->y > tessera::limits::frames)
                    throw CLI::ValidationError("--frames",
                                               fmt::format("there are at most {} frames", tessera::limits::frames));
                options.frames = {range->x, range->y};
            },
            "Frames A to B-1 (the whole animation)")
        ->type_name("A:B");
}

void add_sprite_options(CLI::App& command, Options& options) {
    tessera::SheetOptions& sheet = options.sheet;
    command.add_option("--fps", options.fps, "Frames a second (12)")->type_name("N")->check(between(0.001, 1000));
    command.add_option("--directions", sheet.directions, "From 1 to 32 (8; 4 for voxels and tiles)")
        ->type_name("N")
        ->check(between(1, 32));
    auto* density =
        command.add_option("--pixels-per-unit", sheet.density, "One scale, cell and pivot for all of the inputs")
            ->type_name("N")
            ->check(between(1e-6, 1e6))
            ->excludes("--zoom");
    auto* tile = command.add_option("--tile", sheet.tile, "Isometric tiles whose diamond is this wide")
                     ->type_name("PIXELS")
                     ->check(between(4, 4096))
                     ->excludes(density, "--zoom");
    command.add_option("--tile-side", sheet.tile_side, "A tile's side in the model's units (its footprint)")
        ->type_name("UNITS")
        ->check(between(1e-6, 1e6))
        ->needs(tile);
    command
        .add_option_function<std::vector<float>>(
            "--pivot",
            [&](const std::vector<float>& point) {
                sheet.pivot = {point[0], point[1], point[2]};
            },
            "The point of the model that holds still (its ground origin)")
        ->type_name("X,Y,Z")
        ->delimiter(',')
        ->expected(3)
        ->allow_extra_args(false)
        ->check(between(-1e9, 1e9));
    command.add_flag("--in-place", sheet.in_place, "Remove root motion");
    add_list(command, "--loop", options.looped, "NAME", "These clips loop (those that end on their first pose)");
    add_list(command, "--once", options.once, "NAME", "These clips do not");
    add_list(command, "--layer", options.layers, "NAME", "Give these nodes a sheet of their own, masked by the body");
    add_list(command, "--bone", options.bones, "NAME", "Record these nodes' places as slices");
}

void add_sheet_file_options(CLI::App& command, Options& options) {
    const auto add_choices = [&](const char* name, const std::vector<std::string>& choices, const char* help,
                                 const std::function<void(std::size_t)>& choose) {
        const auto take = [=](const std::vector<std::string>& chosen) {
            for (const std::string& choice : chosen) choose(std::ranges::find(choices, choice) - choices.begin());
        };
        command.add_option_function<std::vector<std::string>>(name, take, help)
            ->type_name("LIST")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->transform(CLI::IsMember(choices, CLI::ignore_case));
    };
    tessera::SheetFiles& files = options.sheet_files;
    add_choices("--with", {tessera::companion_names.begin(), tessera::companion_names.end()}, "Companion sheets",
                [&](std::size_t choice) { options.sheet.companions.insert(static_cast<tessera::Companion>(choice)); });
    command.add_flag("--flip-green", options.sheet.normals_y_down, "Normals have Y down");
    add_choices("--export", {"godot", "tiled", "aseprite"}, "Files besides the JSON", [&](std::size_t choice) {
        *std::array{&files.godot, &files.tiled, &files.aseprite}[choice] = true;
    });
    command.add_flag("--pack", files.packed, "Trim the frames and pack them, in place of a grid");
    const auto add_pixels = [&](const char* name, int& value, const char* help) {
        command.add_option(name, value, help)->type_name("PIXELS")->check(between(0, 1024));
    };
    add_pixels("--padding", options.sheet.padding, "Inside each cell");
    add_pixels("--spacing", files.spacing, "Between frames");
    add_pixels("--border", files.border, "Round each page");
    add_pixels("--extrude", files.extrude, "Repeat each frame's edge");
    command.add_option("--page-size", files.page_side, "The longest side of a page (8192)")
        ->type_name("PIXELS")
        ->check(between(1, tessera::limits::image_side));
}

}  // namespace

std::vector<std::filesystem::path> Options::files_read() const {
    std::vector<std::filesystem::path> files;
    for (const auto* list : {&inputs, &clip_files, &stage_files}) files.insert(files.end(), list->begin(), list->end());
    for (const auto& file : {look, palette}) {
        if (file) files.emplace_back(*file);
    }
    return files;
}

std::variant<Options, int> parse_options(int count, char** arguments) {
    Options options;
    CLI::App app("Turns 3D scenes into pixel art whose pixels hold still.", "tessera");
    app.set_version_flag("--version", fmt::format("tessera {}", tessera::version));
    app.require_subcommand(0, 1);
    const auto add = [&](const char* name, Command command, const char* help, const std::string& example) -> CLI::App& {
        return *app.add_subcommand(name, help)->footer("Example: tessera " + example)->callback([&options, command] {
            options.command = command;
            options.purpose = command == Command::sheet ? Options::Purpose::sheet : Options::Purpose::live;
        });
    };
    const auto add_input = [&](CLI::App& command) {
        return command
            .add_option(
                "INPUT", options.inputs,
                "A .gltf, .glb, .fbx, .obj, .vox or scene .toml file; or demo:valley, village, boxes, trixels or swarm")
            ->type_name("");
    };

    CLI::App& view = add("view", Command::view, "Open a scene in a window", "view castle.glb");
    add_input(view)->expected(1)->allow_extra_args(false);
    add_drawing_options(view, options);

    CLI::App& render = add("render", Command::render, "Write a still, numbered frames or a clip",
                           "render fox.glb --animation Walk -o walk/%04d.png\n         tessera render castle.vox "
                           "--turntable 4 --scale 2 -o castle.gif");
    add_input(render)->required();
    render
        .add_option("-o,--output", options.output,
                    "A .png, .gif, .mp4 or .webm; %04d stands for the frame and {name} for the input")
        ->type_name("PATH")
        ->required();
    add_drawing_options(render, options);
    add_frame_options(render, options);
    render.add_option("--scale", options.scale, "Enlarge the output this many times")
        ->type_name("N")
        ->check(between(1, 64));

    CLI::App& sheet = add("sheet", Command::sheet, "Write a sprite sheet of every clip from every direction",
                          "sheet knight.glb --size 64x64 --with normal --export godot -o knight.png\n         tessera "
                          "sheet tiles/*.glb --tile 64 --export tiled -o out/{name}.png");
    add_input(sheet)->required();
    sheet.add_option("-o,--output", options.output, "A .png; {name} stands for the input")
        ->type_name("PATH")
        ->required();
    add_drawing_options(sheet, options);
    add_sprite_options(sheet, options);
    add_sheet_file_options(sheet, options);

    CLI::App& play =
        add("play", Command::play, "Run a game, and reload it whenever it is rebuilt", "play build/walk.so");
    play.add_option("GAME", options.inputs, "A module that tessera_add_game made")
        ->type_name("")
        ->expected(1)
        ->allow_extra_args(false)
        ->required();
    add_size_option(play, options, "Of the window (1280x720)");
    add_device_options(play, options);

    add_input(
        *add("try-scene", Command::try_scene, "For the library: load a scene and stop", "try-scene a.glb").group(""))
        ->required();
    add_input(
        *add("try-module", Command::try_module, "For the library: load a game and stop", "try-module a.so").group(""))
        ->required();
    add_input(*add("import", Command::import, "For the library: print an FBX or OBJ model as a .glb", "import a.fbx")
                   .group(""))
        ->required();

    CLI::App& info = add("info", Command::info, "Describe a scene", "info fox.glb --json");
    CLI::App& bench = add("bench", Command::bench, "Time frames, with no window and no output file",
                          "bench demo:boxes --frames 0:120");
    for (CLI::App* command : {&info, &bench}) {
        add_input(*command)->expected(1)->allow_extra_args(false)->required();
        command->add_flag("--json", options.json, "Print JSON");
    }
    add_drawing_options(bench, options);
    add_frame_options(bench, options);

    CLI::App& settings =
        add("settings", Command::settings, "List every setting, or save them", "settings --look comic -o mine.toml");
    add_look_options(settings, options);
    settings.add_option("-o,--output", options.output, "Write a look file")->type_name("PATH");

    for (CLI::App* command : {&render, &sheet, &settings})
        command->add_flag(
            "--force", options.force,
            "Replace files beside the output that Tessera did not write, or that were edited since. Never an input");

    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usage_status;
    }
    if (app.get_subcommands().empty()) {
        print_to_errors(app.help());
        return usage_status;
    }
    if (options.inputs.empty()) options.inputs = {"demo:boxes"};
    return options;
}

}  // namespace cli
