#include <deque>
#include <map>
#include <numeric>
#include <tessera/window.hpp>

#include "commands.hpp"
#include "highlight.hpp"
#include "production.hpp"
#include "report.hpp"
#include "steering.hpp"

namespace cli {
namespace {

using namespace tessera;
using Debug = Settings::Debug;

constexpr Seconds longest_step{0.25};  // After a stall the camera does not leap.
constexpr std::size_t frames_averaged = 30;

template <class Enum>
Enum after(Enum value, Enum last) {
    return static_cast<Enum>(value == last ? 0 : static_cast<int>(value) + 1);
}

/// Splat, forward, then each of a probe's buffers; in trixel mode, each way to subdivide.
void next_view(Settings& settings) {
    if (settings.mode == Settings::Mode::ortho) return;
    if (settings.mode == Settings::Mode::trixel) {
        settings.trixel.subdivision = after(settings.trixel.subdivision, Settings::Trixel::Subdivision::full);
    } else if (settings.mode == Settings::Mode::splat && settings.debug.view == Debug::Buffer::off) {
        settings.mode = Settings::Mode::forward;
    } else {
        settings.mode = Settings::Mode::splat;
        settings.debug.view = after(settings.debug.view, Debug::Buffer::source);
    }
}

std::string view_name(const Settings& settings) {
    std::map<std::string, std::string> values;
    for (const SettingInfo& setting : describe_settings(settings)) values[setting.key] = setting.value;
    if (settings.mode == Settings::Mode::trixel)
        return fmt::format("trixel (subdivision {})", values["trixel.subdivision"]);
    if (settings.mode != Settings::Mode::splat || settings.debug.view == Debug::Buffer::off) return values["mode"];
    if (settings.debug.view == Debug::Buffer::source) return values["debug.view"];
    return fmt::format("{} ({} probe, face {})", values["debug.view"], values["debug.probe"], values["debug.face"]);
}

class Viewer {
public:
    Viewer(const Options& options, const RendererOptions& device)
        : name_(std::filesystem::path(options.inputs[0]).filename().string()),
          production_(options.inputs[0], options),
          window_(value_of(Window::open({.size = production_.size(), .renderer = device}))),
          view_(production_.create_view(window_.renderer())),
          steering_(production_.scene(), window_),
          view_name_(view_name(view_.settings())) {
        steering_.reset(production_.stage(time_));
    }

    void run() {
        using Clock = std::chrono::steady_clock;
        for (auto last = Clock::now(); !window_.closed() && !quit_;) {
            const auto now = Clock::now();
            step(now - std::exchange(last, now));
        }
    }

private:
    void step(Seconds elapsed) {
        frame_times_.push_back(elapsed);
        if (frame_times_.size() > frames_averaged) frame_times_.pop_front();
        elapsed = std::min(elapsed, longest_step);
        time_ += elapsed;

        const Input input = window_.poll();
        for (const Key key : input.pressed) press(key);
        const AnyCamera& camera = steering_.steer(production_.stage(time_), input, elapsed, view_);
        const std::string hovered = production_.isometric() ? highlight(view_, production_.scene(), input.pointer) : "";
        const std::string title = fmt::format("{} - {} - {} - Tessera", name_, view_name_, steering_.name());
        if (std::exchange(title_, title) != title) window_.set_title(title);
        value_of(window_.show(view_, production_.scene(), camera, time_, show_caption_ ? caption(hovered) : ""));
    }

    void press(Key key) {
        Settings settings = view_.settings();
        if (key == Key::tab) next_view(settings);
        if (key >= Key::n0 && key <= Key::n6)
            settings.debug.face = static_cast<Debug::Face>(static_cast<int>(key) - static_cast<int>(Key::n0));
        if (key == Key::n7) settings.debug.probe = after(settings.debug.probe, Debug::Source::previous);
        value_of(view_.set_settings(settings));

        view_name_ = view_name(settings);

        steering_.press(key);
        if (key == Key::h) show_caption_ = !show_caption_;
        if (key == Key::q) quit_ = true;
        if (key == Key::r) {
            steering_.reset(production_.stage(time_));
            view_.cut();
        }
    }

    [[nodiscard]] std::string caption(const std::string& hovered) const {
        const double mean =
            std::reduce(frame_times_.begin(), frame_times_.end()).count() / static_cast<double>(frame_times_.size());
        return fmt::format("{:.1f} ms  {:.0f} fps  {}\n{}  R reset  H hide  Q quit\n{}", 1000 * mean,
                           1 / std::max(mean, 1e-4), view_name_, steering_.help(), hovered);
    }

    std::string name_;
    Production production_;
    Window window_;
    View view_;
    Steering steering_;
    std::string view_name_;
    std::string title_;
    bool show_caption_ = true;
    bool quit_ = false;
    Seconds time_{0};
    std::deque<Seconds> frame_times_;
};

}  // namespace

int view(const Options& options, const RendererOptions& device) {
    Viewer(options, device).run();
    return 0;
}

}  // namespace cli
