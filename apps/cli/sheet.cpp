#include "batch.hpp"
#include "commands.hpp"
#include "output_pattern.hpp"
#include "report.hpp"
#include "sheet_plan.hpp"
#include "text.hpp"

namespace cli {
namespace {

using namespace tessera;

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
            extent.include(value_of(measure_sheet(model.loaded.scene, plan_sheet(model, options))));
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
        SheetOptions wanted = plan_sheet(model, options);
        wanted.extent = extent;
        wanted.progress = std::bind_front(&Batch::advance, &batch);
        protect(model.loaded.files, output.path(input, 0));
        write_sheet(value_of(draw_sheet(renderer, model.loaded.scene, wanted), input), model, options,
                    output.path(input, 0));
    });
}

}  // namespace cli
