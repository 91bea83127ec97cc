#include <numeric>

#include "commands.hpp"
#include "json.hpp"
#include "loading.hpp"
#include "report.hpp"
#include "system.hpp"

namespace cli {
namespace {

using namespace tessera;

constexpr int frames_of_a_still = 120;
constexpr double orbit_speed = 0.3;  // Radians a second.

class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json summarise(std::vector<double> times) {
    std::ranges::sort(times);
    const auto count = static_cast<double>(times.size());
    const auto percentile = [&](double share) {
        return rounded(times[static_cast<std::size_t>(std::ceil(share * count)) - 1]);
    };
    return {{"mean", rounded(std::reduce(times.begin(), times.end()) / count)},
            {"p50", percentile(0.5)},
            {"p99", percentile(0.99)},
            {"max", percentile(1)}};
}

/// For a scene in which nothing else moves.
AnyCamera kept_moving(AnyCamera any, glm::vec3 center, int frame, Seconds time) {
    if (auto* iso = std::get_if<IsoCamera>(&any)) {
        iso->turns += frame;
        iso->target += glm::fract(glm::dvec3(0.618, 0.414, 0) * static_cast<double>(frame));
        return any;
    }
    auto& camera = std::get<Camera>(any);
    const glm::quat turn = camera_rotation(static_cast<float>(orbit_speed * time.count()), 0);
    camera.position = center + turn * (camera.position - center);
    camera.rotation = turn * camera.rotation;
    return any;
}

void print_text(const Json& result) {
    const Json& frame = result["frame_ms"];
    fmt::print("{} frames of {}x{} on {}\n", result["frames"].dump(), result["internal_size"][0].dump(),
               result["internal_size"][1].dump(), result["device"].get<std::string>());
    for (const auto& figure : frame.items())
        fmt::print("{:<14}{:9.2f} ms\n", "frame " + figure.key(), figure.value().get<double>());
    for (const auto& pass : result["passes_ms"].items())
        fmt::print("  {:<12}{:9.2f} ms\n", pass.key(), pass.value().get<double>());
    fmt::print("load          {:9.2f} ms\nfirst frame   {:9.2f} ms\npeak memory   {:9.2f} MiB\n",
               result["load_ms"].get<double>(), result["first_frame_ms"].get<double>(),
               result["peak_memory_mb"].get<double>());
    fmt::print("device memory {:9.2f} MiB\n", result["device_memory_mb"].get<double>());
}

}  // namespace

int bench(const Options& options, const RendererOptions& device) {
    const Renderer renderer = value_of(Renderer::create(device));
    const Stopwatch loading;
    RenderJob job = load_job(options.inputs[0], options);
    const double load_ms = loading.milliseconds();
    std::ranges::for_each(job.loaded.warnings, warn);

    const bool still = job.duration() == Seconds(0);
    const glm::vec3 center = job.subject().center();
    View view = value_of(job.create_view(renderer));
    const auto draw = [&](int frame) {
        const Stopwatch drawing;
        const Seconds time = job.time_of(frame);
        const AnyCamera camera = value_of(job.pose(time));
        value_of(view.render(job.scene(), still ? kept_moving(camera, center, frame, time) : camera, time));
        return drawing.milliseconds();
    };
    const double first_frame_ms = draw(0);

    const FrameRange frames =
        options.frames.value_or(still ? FrameRange{0, frames_of_a_still} : value_of(job.whole_animation()));
    value_of(job.wind_to(frames.first, view));
    std::vector<double> times;
    for (int frame = frames.first; frame < frames.end; ++frame) times.push_back(draw(frame));
    const double peak_memory = peak_memory_mb();
    const double device_memory = static_cast<double>(renderer.peak_device_memory()) / (1 << 20);

    // Timing a stage makes the device wait, so the stages are timed in a second run, which no other figure comes from.
    Json passes = Json::object();
    view = value_of(job.create_view(renderer));
    view.time_stages(true);
    draw(0);
    value_of(job.wind_to(frames.first, view));
    for (int frame = frames.first; frame < frames.end; ++frame) {
        draw(frame);
        for (const StageReport& stage : value_of(view.report()))
            passes[stage.name] = passes.value(stage.name, 0.0) + stage.milliseconds;
    }
    for (Json& total : passes) total = rounded(total.get<double>() / static_cast<double>(times.size()));

    const Json result{{"device", renderer.device_name()},
                      {"frames", times.size()},
                      {"frame_ms", summarise(times)},
                      {"internal_size", {view.internal_size().x, view.internal_size().y}},
                      {"probe_size", view.settings().probe.size},
                      {"passes_ms", passes},
                      {"load_ms", rounded(load_ms)},
                      {"first_frame_ms", rounded(first_frame_ms)},
                      {"peak_memory_mb", rounded(peak_memory)},
                      {"device_memory_mb", rounded(device_memory)}};
    options.json ? print_json(result) : print_text(result);
    return 0;
}

}  // namespace cli
