#include "sheet_plan.hpp"

#include <algorithm>

#include "report.hpp"

namespace cli {
namespace {

using namespace tessera;

std::vector<SheetOptions::Clip> choose_clips(const Model& model, const Options& options) {
    const std::vector<AnimationInfo> all = model.loaded.scene.animations();
    std::vector<SheetOptions::Clip> clips;
    for (const std::string& pattern : options.animations.empty() ? std::vector<std::string>{"*"} : options.animations) {
        bool found = options.animations.empty();
        for (const AnimationInfo& animation : all) {
            if (!matches_pattern(pattern, animation.name)) continue;
            found = true;
            if (std::ranges::count(clips, animation.id, &SheetOptions::Clip::animation) > 0) continue;
            const auto names_it = [&](const std::string& other) { return matches_pattern(other, animation.name); };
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

}  // namespace

SheetOptions plan_sheet(Model& model, const Options& options) {
    if (model.settings.mode == Settings::Mode::trixel) value_of(model.scale_to_voxels(options));
    SheetOptions sheet = options.sheet;
    sheet.settings = model.settings;
    sheet.clips = choose_clips(model, options);
    sheet.fps = options.fps.value_or(sheet.fps);
    sheet.yaw = options.yaw.value_or(sheet.yaw);
    sheet.pitch = options.pitch.value_or(sheet.pitch);
    sheet.cell = options.size.value_or(sheet.cell);
    sheet.zoom = options.zoom.value_or(0);
    sheet.colors = model.colors_to_derive.value_or(0);
    sheet.fit_shadow_size = !model.named.contains("shadow.size");
    sheet.duration = model.loaded.script_period;
    if (model.loaded.script)
        sheet.script = [&loaded = model.loaded](Seconds time) { return loaded.script(loaded.scene, time); };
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

}  // namespace cli
