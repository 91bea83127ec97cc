#include <deque>
#include <future>
#include <thread>

#include "batch.hpp"
#include "commands.hpp"
#include "output_pattern.hpp"
#include "prepared.hpp"
#include "production.hpp"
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

/// One input's frames.
struct Job {
    Job(const std::string& input, const Options& options, const OutputPattern& output)
        : is_clip(suffix_of(options.output) != ".png"),
          production(input, options, !is_clip && !output.numbered() && !options.frames),
          frames(options.frames.value_or(FrameRange())) {
        if (!options.frames && (is_clip || output.numbered()))
            frames = production.whole_animation(is_clip || options.turntable);
        if (production.settings.output.transparent && suffix_of(options.output) == ".mp4")
            throw UsageError(
                fmt::format("cannot write {}: an MP4 has no transparency; use .webm, .gif or numbered PNGs",
                            output.path(input, 0).string()));
    }

    bool is_clip;
    Production production;
    FrameRange frames;
};

void draw(Job& job, const Options& options, const OutputPattern& output, const Renderer& renderer, Batch& batch) {
    Production& production = job.production;
    const std::string& input = production.input;
    const FrameRange frames = job.frames;
    View view = production.create_view(renderer);
    std::optional<ClipWriter> clip;
    if (job.is_clip)
        clip = value_of(ClipWriter::open(output.path(input, 0), view.size() * options.scale, production.fps()));
    production.wind_to(frames.first, view);
    const auto start = [&](int frame) {
        const Seconds time = production.time_of(frame);
        return value_of(view.start_render(production.scene(), production.stage(time), time), input);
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

    Prepared<Job> jobs(options.inputs,
                       [&](const std::string& input) { return std::make_unique<Job>(input, options, output); });
    if (output.numbered()) {
        jobs.for_each([&](const Job& job) {
            for (int frame = first + 1; frame < job.frames.end; ++frame)
                value_of(guard.claim({output.path(job.production.input, frame)}));
        });
    }

    const Renderer renderer = value_of(Renderer::create(device));
    ColorCensus census;
    if (options.inputs.size() > 1 && colors_to_derive(options)) {
        // An input that cannot be drawn is reported in its turn.
        jobs.for_each([&](Job& job) { ignoring_faults([&] { job.production.count_colors(renderer, census); }); });
    }
    const Palette palette = census.palette(colors_to_derive(options).value_or(0));

    Batch batch;
    return batch.run(options.inputs, [&](const std::string& input) {
        const std::unique_ptr<Job> job = jobs.take(input);
        std::ranges::for_each(job->production.loaded.warnings, warn);
        if (!palette.empty()) job->production.use_palette(palette);
        draw(*job, options, output, renderer, batch);
        if (!output.numbered() || options.frames) return;
        for (const int frame : output.frames_on_disk(input))
            value_of(guard.remove_stale(output.path(input, frame), frame_role(frame)));
    });
}

}  // namespace cli
