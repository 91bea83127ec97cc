#include <map>

#include "batch.hpp"
#include "commands.hpp"
#include "output_pattern.hpp"
#include "prepared.hpp"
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
    // A look's mode serves other commands too, and gives way where it cannot draw the sheet.
    if (std::ranges::none_of(options.settings, [](const std::string& setting) { return setting.starts_with("mode="); }))
        return;
    const Settings::Mode mode = value_of(choose_settings(options)).settings.mode;
    const bool isometric = 4 % std::max(options.sheet.directions, 1) == 0 && options.pitch.value_or(30) == 30 &&
                           std::fmod(options.yaw.value_or(45) - 45, 90.0f) == 0;
    if (mode != Settings::Mode::ortho && mode != Settings::Mode::trixel)
        throw UsageError("a sheet's mode is ortho or trixel");
    if (mode == Settings::Mode::trixel && !isometric)
        throw UsageError("trixel mode has yaws 45, 135, 225 and 315, and pitch 30");
}

struct Job {
    Job(const std::string& input, const Options& options)
        : model(load_model(input, options)), wanted(plan_sheet(model, options)) {}

    [[nodiscard]] const Scene& scene() const { return model.loaded.scene; }

    Model model;
    SheetOptions wanted;
};

/// Of all of the inputs, if they are to share a scale.
std::optional<SheetExtent> measure_set(Prepared<Job>& jobs, const Options& options) {
    if (options.inputs.size() < 2 || (options.sheet.density == 0 && options.sheet.tile == 0 && !options.zoom))
        return std::nullopt;
    SheetExtent extent;
    jobs.for_each(
        [&](const Job& job) { extent.include(measure_sheet(job.scene(), job.wanted).value_or(SheetExtent())); });
    return extent;
}

/// For several inputs, from a few poses of each clip. One input's sheet is reduced once it is drawn.
Palette shared_palette(Prepared<Job>& jobs, const Options& options, const Renderer& renderer,
                       const std::optional<SheetExtent>& extent) {
    constexpr double sampling_fps = 2;
    const std::optional<int> count = value_of(colors_to_derive(options));
    if (!count || options.inputs.size() < 2) return {};
    ColorCensus census;
    jobs.for_each([&](const Job& job) {
        SheetOptions sample = job.wanted;
        sample.extent = extent;
        sample.fps = std::min(sample.fps, sampling_fps);
        sample.colors = 0;
        std::erase_if(sample.companions, [](Companion companion) { return companion != Companion::unlit; });
        const Sheet drawn = draw_sheet(renderer, job.scene(), sample).value_or(Sheet());
        for (const Sheet::Tag& tag : drawn.tags) {
            for (const Sheet::Frame& frame : tag.frames) {
                for (const Image& image : frame.images) census.add(image);
            }
        }
    });
    return census.palette(*count);
}

}  // namespace

// An input that cannot be measured or drawn is passed over until its turn, and reported then.
int sheet(const Options& options, const RendererOptions& device) {
    const OutputPattern output(options.output);
    check_usage(options, output);
    OutputGuard guard(options.files_read(), options.force);
    for (const std::string& input : options.inputs) value_of(guard.check({output.path(input, 0)}));

    Prepared<Job> jobs(options.inputs, [&](const std::string& input) { return std::make_unique<Job>(input, options); });
    const std::optional<SheetExtent> extent = measure_set(jobs, options);
    std::map<std::string, Result<SheetExtent>> measured;
    jobs.for_each([&](Job& job) {
        job.wanted.extent = extent;
        const std::string& input = job.model.input;
        Result<SheetExtent>& outcome = measured[input] =
            outline_sheet(job.scene(), job.wanted).and_then([&](const Sheet& outline) {
                return claim_sheet(guard, outline, output.path(input, 0), options.sheet_files).map([&] {
                    return outline.extent;
                });
            });
        if (!outcome && outcome.error().code == Error::Code::refused) value_of(outcome);
    });

    const Renderer renderer = value_of(Renderer::create(device));
    const Palette palette = shared_palette(jobs, options, renderer, extent);
    Batch batch;
    return batch.run(options.inputs, [&](const std::string& input) {
        const std::unique_ptr<Job> job = jobs.take(input);
        std::ranges::for_each(job->model.loaded.warnings, warn);
        SheetOptions& wanted = job->wanted;
        wanted.extent = extent;
        wanted.measured = value_of(measured.at(input), input);
        wanted.palette = palette;
        wanted.progress = std::bind_front(&Batch::advance, &batch);
        const Sheet drawn = value_of(draw_sheet(renderer, job->scene(), wanted), input);
        value_of(save_sheet(drawn, output.path(input, 0), options.sheet_files, guard), input);
    });
}

}  // namespace cli
