#include <deque>
#include <future>
#include <map>
#include <thread>

#include "commands.hpp"
#include "output_pattern.hpp"
#include "production.hpp"
#include "report.hpp"

namespace cli {
namespace {

using namespace tessera;

/// Encodes and writes on other threads while the device draws.
class Writer {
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

void check_outputs(const Options& options, const OutputPattern& output) {
    if (!output.numbered() && options.frames && options.frames->end - options.frames->first > 1) {
        throw UsageError("several frames need a number in the output path, such as out/%04d.png");
    }
    std::map<std::filesystem::path, std::string> sources;
    for (const std::string& input : options.inputs) {
        const auto [entry, added] = sources.emplace(output.path(input, 0), input);
        if (!added) {
            throw UsageError(fmt::format(
                "{} and {} would both be written to {}; inputs need different names, and {{name}} in the output path",
                entry->second, input, entry->first.string()));
        }
    }
}

void render_input(const std::string& input, const Options& options, const OutputPattern& output,
                  const Renderer& renderer) {
    Production production(input, options, !output.numbered() && !options.frames);
    View view = production.create_view(renderer);
    const FrameRange frames = options.frames.value_or(output.numbered() ? production.whole_animation() : FrameRange{});
    production.wind_to(frames.first, view);

    const auto start = [&](int frame) {
        const Seconds time = production.time_of(frame);
        return value_of(view.start_render(production.scene(), production.stage(time), time));
    };
    Writer writer;
    PendingImage next = start(frames.first);
    for (int frame = frames.first; frame < frames.end; ++frame) {
        const PendingImage current = std::exchange(next, frame + 1 < frames.end ? start(frame + 1) : nullptr);
        writer.write(value_of(current()), output.path(input, frame));
    }
    writer.finish_until(0);
}

}  // namespace

int render(const Options& options, const RendererOptions& device) {
    const OutputPattern output(options.output);
    check_outputs(options, output);
    const Renderer renderer = value_of(Renderer::create(device));
    int status = 0;
    for (const std::string& input : options.inputs) {
        status = std::max(status, status_of([&] {
                              render_input(input, options, output, renderer);
                              return 0;
                          }));
    }
    return status;
}

}  // namespace cli
