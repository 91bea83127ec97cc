#include "batch.hpp"
#include "commands.hpp"
#include "model.hpp"
#include "output_pattern.hpp"
#include "report.hpp"
#include "text.hpp"

namespace cli {
namespace {

using namespace tessera;

std::vector<SheetOptions::Clip> choose_clips(const Model& model, const Options& options) {
    const std::vector<AnimationInfo> all = model.loaded.scene.animations();
    std::vector<SheetOptions::Clip> clips;
    for (const std::string& pattern : options.animations.empty() ? std::vector<std::string>{"*"} : options.animations) {
        bool found = options.animations.empty();
        for (const AnimationInfo& animation : all) {
            if (!matches(pattern, animation.name)) continue;
            found = true;
            if (std::ranges::count(clips, animation.id, &SheetOptions::Clip::animation) > 0) continue;
            const auto names_it = [&](const std::string& other) { return matches(other, animation.name); };
            clips.push_back({animation.id});
            if (std::ranges::any_of(options.looped, names_it)) clips.back().loops = true;
            if (std::ranges::any_of(options.once, names_it)) clips.back().loops = false;
        }
        if (!found)
            throw std::runtime_error(
                fmt::format("{}: there is no animation \"{}\"; `tessera info` lists them", model.input, pattern));
    }
    return clips;
}

SheetOptions plan(Model& model, const Options& options) {
    if (model.settings.mode == Settings::Mode::trixel) model.scale_to_voxels(options);
    SheetOptions sheet = options.sheet;
    sheet.settings = model.settings;
    sheet.clips = choose_clips(model, options);
    sheet.fps = options.fps.value_or(sheet.fps);
    sheet.yaw = options.yaw.value_or(sheet.yaw);
    sheet.pitch = options.pitch.value_or(sheet.pitch);
    sheet.cell = options.size.value_or(sheet.cell);
    sheet.zoom = options.zoom.value_or(0);
    sheet.colors = model.colors_to_derive.value_or(0);
    const auto named = [&](const std::string& pattern) {
        std::vector<NodeId> nodes = nodes_matching(model.loaded.scene, pattern);
        if (nodes.empty())
            throw std::runtime_error(
                fmt::format("{}: no node is named \"{}\"; `tessera info` lists them", model.input, pattern));
        return nodes;
    };
    for (const std::string& pattern : options.layers) {
        std::string name = pattern;
        std::erase(name, '*');
        sheet.layers.push_back({name.empty() ? "layer" : name, named(pattern)});
    }
    for (const std::string& pattern : options.bones) std::ranges::copy(named(pattern), std::back_inserter(sheet.bones));
    return sheet;
}

void check_usage(const Options& options, const OutputPattern& output) {
    if (suffix_of(options.output) != ".png" || output.numbered())
        throw UsageError(fmt::format("cannot write \"{}\": a sheet is a .png, with no frame number", options.output));
    output.check_distinct(options.inputs);
    if (options.sheet_files.tiled && options.sheet_files.packed)
        throw UsageError("Tiled needs a grid, so it cannot go with --pack");
    if (options.sheet.tile % 4 != 0) throw UsageError("--tile takes a multiple of 4; other diamonds do not join");
    if (!options.names_mode()) return;
    const Settings::Mode mode = choose_settings(options).mode;
    const bool isometric = 4 % std::max(options.sheet.directions, 1) == 0 && options.pitch.value_or(30) == 30 &&
                           std::fmod(options.yaw.value_or(45) - 45, 90.0f) == 0;
    if (mode != Settings::Mode::ortho && mode != Settings::Mode::trixel)
        throw UsageError("a sheet's mode is ortho or trixel");
    if (mode == Settings::Mode::trixel && !isometric)
        throw UsageError("trixel mode has yaws 45, 135, 225 and 315, and pitch 30");
}

/// Of all of the inputs, if they are to share a scale. Those that fail are reported when they are drawn.
std::optional<SheetExtent> measure_set(const Options& options) {
    if (options.inputs.size() < 2 || (options.sheet.density == 0 && options.sheet.tile == 0 && !options.zoom))
        return std::nullopt;
    SheetExtent extent;
    for (const std::string& input : options.inputs) {
        try {
            Model model(input, options);
            extent.include(value_of(measure_sheet(model.loaded.scene, plan(model, options))));
        } catch (const std::runtime_error&) {
            continue;
        }
    }
    return extent;
}

}  // namespace

int sheet(const Options& options, const RendererOptions& device) {
    const OutputPattern output(options.output);
    check_usage(options, output);
    const Renderer renderer = value_of(Renderer::create(device));
    const std::optional<SheetExtent> extent = measure_set(options);
    Batch batch;
    return batch.run(options.inputs, [&](const std::string& input) {
        Model model(input, options);
        std::ranges::for_each(model.loaded.warnings, warn);
        SheetOptions wanted = plan(model, options);
        wanted.extent = extent;
        wanted.progress = std::bind_front(&Batch::advance, &batch);
        SheetFiles files = options.sheet_files;
        files.keep = model.loaded.files;
        model.protect(output.path(input, 0));
        value_of(
            save_sheet(value_of(draw_sheet(renderer, model.loaded.scene, wanted), input), output.path(input, 0), files),
            input);
    });
}

}  // namespace cli
