#include <deque>
#include <future>
#include <thread>

#include "batch.hpp"
#include "commands.hpp"
#include "output_pattern.hpp"
#include "production.hpp"
#include "report.hpp"
#include "text.hpp"

namespace cli {
namespace {

using namespace tessera;

/// Encodes and writes on other threads while the device draws.
class PngWriter {
public:
    void write(Image image, const std::filesystem::path& path) {
        finish_until(std::thread::hardware_concurrency());
        jobs_.push_back(
            std::async(std::launch::async, [image = std::move(image), path] { return save_png(image, path); }));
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

void render_input(const std::string& input, const Options& options, const OutputPattern& output,
                  const Renderer& renderer, Batch& batch) {
    const bool is_clip = suffix_of(options.output) != ".png";
    const bool is_still = !is_clip && !output.numbered();
    Production production(input, options, is_still && !options.frames);
    FrameRange frames = options.frames.value_or(FrameRange());
    if (!options.frames && !is_still) frames = production.whole_animation(is_clip || options.turntable);
    for (int frame = frames.first; frame < (output.numbered() ? frames.end : frames.first + 1); ++frame)
        protect(production.loaded.files, output.path(input, frame));

    View view = production.create_view(renderer);
    std::optional<ClipWriter> clip;
    if (is_clip)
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
        clip ? value_of(clip->add(std::move(image))) : stills.write(std::move(image), output.path(input, frame));
    }
    clip ? value_of(clip->finish()) : stills.finish_until(0);
}

}  // namespace

int render(const Options& options, const RendererOptions& device) {
    const OutputPattern output(options.output);
    check_output(options, output);
    const Renderer renderer = value_of(Renderer::create(device));
    Batch batch;
    return batch.run(options.inputs,
                     [&](const std::string& input) { render_input(input, options, output, renderer, batch); });
}

}  // namespace cli
