#include <deque>
#include <future>
#include <thread>

#include "batch.hpp"
#include "commands.hpp"
#include "loading.hpp"
#include "output_pattern.hpp"
#include "prepared.hpp"
#include "report.hpp"
#include "text.hpp"

namespace cli {
namespace {

using namespace tessera;

/// Encodes and writes on other threads while the device draws.
class PngWriter {
public:
    void write(Image image, const std::filesystem::path& path, int frame) {
        finish_until(std::thread::hardware_concurrency());
        jobs_.push_back(std::async(std::launch::async, [image = std::move(image), path, frame] {
            return save_png(image, path, frame_role(frame));
        }));
    }

    void finish_until(std::size_t left) {
        for (; jobs_.size() > left; jobs_.pop_front()) value_of(jobs_.front().get());
    }

private:
    std::deque<std::future<Result<>>> jobs_;
};

void check_output(const Options& options, const OutputPattern& output) {
    const std::string suffix = suffix_of(options.output);
    if (suffix != ".png" && suffix != ".gif" && suffix != ".mp4" && suffix != ".webm")
        throw UsageError(
            fmt::format("cannot write \"{}\": the output must end in .png, .gif, .mp4 or .webm", options.output));
    if (suffix != ".png" && output.numbered())
        throw UsageError("a clip is one file, so its path takes no frame number");
    if (suffix == ".png" && !output.numbered() && options.frames && options.frames->end - options.frames->first > 1)
        throw UsageError(
            "several frames need a number in the output path, such as out/%04d.png, or a .gif, .mp4 or .webm");
    output.check_distinct(options.inputs);
}

Options with_purpose(Options options, bool moves) {
    options.purpose = moves ? Options::Purpose::clip : Options::Purpose::still;
    return options;
}

/// One input's frames.
struct Run {
    Run(const std::string& input, const Options& options, const OutputPattern& output)
        : is_clip(suffix_of(options.output) != ".png"),
          job(load_job(input, with_purpose(options, is_clip || output.numbered() || options.frames))),
          frames(options.frames.value_or(FrameRange())) {
        if (!options.frames && (is_clip || output.numbered()))
            frames = value_of(job.whole_animation(is_clip || options.turntable));
        if (job.settings.output.transparent && suffix_of(options.output) == ".mp4")
            throw UsageError(
                fmt::format("cannot write {}: an MP4 has no transparency; use .webm, .gif or numbered PNGs",
                            output.path(input, 0).string()));
    }

    bool is_clip;
    RenderJob job;
    FrameRange frames;
};

void draw(Run& run, const Options& options, const OutputPattern& output, const Renderer& renderer, Batch& batch) {
    RenderJob& job = run.job;
    const std::string& input = job.input;
    const FrameRange frames = run.frames;
    View view = value_of(job.create_view(renderer));
    std::optional<ClipWriter> clip;
    if (run.is_clip) clip = value_of(ClipWriter::open(output.path(input, 0), view.size() * options.scale, job.fps()));
    value_of(job.wind_to(frames.first, view));
    const auto start = [&](int frame) {
        const Seconds time = job.time_of(frame);
        return value_of(view.start_render(job.scene(), value_of(job.pose(time)), time), input);
    };
    PngWriter stills;
    PendingImage next = start(frames.first);
    for (int frame = frames.first; frame < frames.end; ++frame) {
        const PendingImage current = std::exchange(next, frame + 1 < frames.end ? start(frame + 1) : nullptr);
        Image image = value_of(current(), input);
        if (options.scale > 1) image = value_of(enlarged(image, options.scale), input);
        if (!batch.advance(frame + 1 - frames.first, frames.end - frames.first))
            throw std::runtime_error("interrupted");
        clip ? value_of(clip->add(std::move(image))) : stills.write(std::move(image), output.path(input, frame), frame);
    }
    clip ? value_of(clip->finish()) : stills.finish_until(0);
}

}  // namespace

int render(const Options& options, const RendererOptions& device) {
    const OutputPattern output(options.output);
    check_output(options, output);
    OutputGuard guard(options.files_read(), options.force);
    const int first = options.frames.value_or(FrameRange()).first;
    for (const std::string& input : options.inputs) value_of(guard.claim({output.path(input, first)}));

    Prepared<Run> runs(options.inputs,
                       [&](const std::string& input) { return std::make_unique<Run>(input, options, output); });
    if (output.numbered()) {
        runs.for_each([&](const Run& run) {
            for (int frame = first + 1; frame < run.frames.end; ++frame)
                value_of(guard.claim({output.path(run.job.input, frame)}));
        });
    }

    const Renderer renderer = value_of(Renderer::create(device));
    ColorCensus census;
    if (options.inputs.size() > 1 && value_of(colors_to_derive(options))) {
        // An input that cannot be drawn is reported in its turn.
        runs.for_each([&](Run& run) { ignoring_faults([&] { value_of(run.job.count_colors(renderer, census)); }); });
    }
    const Palette palette = census.palette(value_of(colors_to_derive(options)).value_or(0));

    Batch batch;
    return batch.run(options.inputs, [&](const std::string& input) {
        const std::unique_ptr<Run> run = runs.take(input);
        std::ranges::for_each(run->job.loaded.warnings, warn);
        if (!palette.empty()) value_of(run->job.use_palette(palette));
        draw(*run, options, output, renderer, batch);
        if (!output.numbered() || options.frames) return;
        for (const int frame : output.frames_on_disk(input))
            value_of(guard.remove_stale(output.path(input, frame), frame_role(frame)));
    });
}

}  // namespace cli
