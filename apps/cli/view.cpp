#include <deque>
#include <map>
#include <numeric>
#include <tessera/window.hpp>

#include "commands.hpp"
#include "production.hpp"
#include "report.hpp"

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

/// Splat, forward, then each of a probe's buffers.
void next_view(Settings& settings) {
    if (settings.mode == Settings::Mode::splat && settings.debug.view == Debug::Buffer::off) {
        settings.mode = Settings::Mode::forward;
    } else {
        settings.mode = Settings::Mode::splat;
        settings.debug.view = after(settings.debug.view, Debug::Buffer::lit);
    }
}

std::string view_name(const Settings& settings) {
    std::map<std::string, std::string> values;
    for (const SettingInfo& setting : describe_settings(settings)) values[setting.key] = setting.value;
    if (settings.mode != Settings::Mode::splat || settings.debug.view == Debug::Buffer::off) return values["mode"];
    return fmt::format("{} ({} probe, face {})", values["debug.view"], values["debug.probe"], values["debug.face"]);
}

class Viewer {
public:
    Viewer(const Options& options, const RendererOptions& device)
        : name_(std::filesystem::path(options.inputs[0]).filename().string()),
          production_(options.inputs[0], options),
          window_(value_of(Window::open({.size = options.size, .renderer = device}))),
          view_(value_of(window_.renderer().create_view({options.size, production_.settings()}))) {
        reset_camera();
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
        const Camera scripted = production_.stage(time_);
        const Camera steered = orbiting_ ? OrbitControl().apply(camera_, input) : fly_.apply(camera_, input, elapsed);
        taken_over_ |= steered != camera_;
        camera_ = taken_over_ ? steered : scripted;
        if (!orbiting_) fly_.speed *= std::pow(1.25f, input.wheel);
        value_of(window_.show(view_, production_.scene(), camera_, time_, caption()));
    }

    void press(Key key) {
        Settings settings = view_.settings();
        if (key == Key::tab) next_view(settings);
        if (key >= Key::n0 && key <= Key::n6)
            settings.debug.face = static_cast<Debug::Face>(static_cast<int>(key) - static_cast<int>(Key::n0));
        if (key == Key::n7) settings.debug.probe = after(settings.debug.probe, Debug::Source::previous);
        value_of(view_.set_settings(settings));

        if (key == Key::c) choose_control(!orbiting_);
        if (key == Key::r) reset_camera();
        if (key == Key::h) show_caption_ = !show_caption_;
        if (key == Key::q) quit_ = true;
        if (key == Key::escape) window_.capture_mouse(false);
        if (key == Key::mouse_left && !orbiting_) window_.capture_mouse(true);
        update_title();
    }

    void reset_camera() {
        camera_ = production_.stage(time_);
        taken_over_ = false;
        view_.cut();
        // A walking pace in a world, or a few seconds to reach a model.
        const float radius = production_.scene().bounds().radius();
        fly_.speed = camera_.focus > 0 ? camera_.focus / 3
                                       : std::clamp(FlyControl().speed, radius / 100, std::max(radius, 1e-6f));
        choose_control(camera_.focus > 0);
    }

    void choose_control(bool orbit) {
        orbiting_ = orbit;
        window_.capture_mouse(false);
        if (orbit && camera_.focus == 0) {
            const auto hit = production_.scene().cast_ray(camera_.position, camera_.forward());
            camera_.focus = hit ? hit->distance : production_.scene().bounds().radius();
            taken_over_ = true;
        }
        if (!orbit) camera_.focus = production_.stage(time_).focus;
        update_title();
    }

    void update_title() {
        view_name_ = view_name(view_.settings());
        window_.set_title(fmt::format("{} - {} - {} - Tessera", name_, view_name_, orbiting_ ? "orbit" : "fly"));
    }

    [[nodiscard]] std::string caption() const {
        if (!show_caption_) return "";
        const double mean =
            std::reduce(frame_times_.begin(), frame_times_.end()).count() / static_cast<double>(frame_times_.size());
        return fmt::format("{:.1f} ms  {:.0f} fps  {}\n{}\nTab view  0-6 face  7 probe  C {}  R reset  H hide  Q quit",
                           1000 * mean, 1 / std::max(mean, 1e-4), view_name_,
                           orbiting_ ? "Drag to turn, right-drag to pan, wheel to zoom"
                                     : "Click to look, Esc to let go  WASD Space Shift move  Ctrl fast",
                           orbiting_ ? "fly" : "orbit");
    }

    std::string name_;
    Production production_;
    Window window_;
    View view_;
    std::string view_name_;
    Camera camera_;
    FlyControl fly_;
    bool orbiting_ = false;
    bool taken_over_ = false;  // Until the user steers, the camera follows the file's.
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
