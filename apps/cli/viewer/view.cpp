// The viewer's loop, its keys and its window of panels.
#include <imgui.h>

#include "commands.hpp"
#include "report.hpp"
#include "viewer/camera_path.hpp"
#include "viewer/debug_views.hpp"
#include "viewer/highlight.hpp"
#include "viewer/pacing.hpp"
#include "viewer/panels.hpp"
#include "viewer/sheet_panel.hpp"
#include "viewer/steering.hpp"

namespace cli {
namespace {

using namespace tessera;
using Clock = std::chrono::steady_clock;

/// Notes `now`, and returns whether it differs from what was noted.
template <class Value>
bool changes(Value& noted, const Value& now) {
    return std::exchange(noted, now) != now;
}

class Viewer {
public:
    Viewer(RenderJob job, const Options& options, const RendererOptions& device)
        : window_(value_of(Window::open({.size = job.size(), .renderer = device}))),
          document_(std::move(job), options, window_.renderer()),
          steering_(window_),
          sheet_(device) {}

    void run() {
        for (auto last = Clock::now(); !window_.closed() && !quit_;) {
            const Input input = window_.poll(pacing_.patience());
            const auto now = Clock::now();
            const Seconds elapsed = now - std::exchange(last, now);
            if (now - watched_ >= Pacing::watch_interval) {
                watched_ = now;
                document_.watch();
            }
            step(input, pacing_.held_within_a_step(elapsed));
            if (!pacing_.resting()) frame_time_ += (Clock::now() - now - frame_time_) * 0.2;
        }
    }

private:
    void step(const Input& input, Seconds elapsed) {
        for (const auto& file : input.dropped) document_.take(file);
        for (const Key key : input.pressed) press(key);
        if (timeline_.playing) timeline_.time += elapsed;
        if (changes(shown_fault_, document_.fault) || input.stirred) pacing_.stir();
        notice_edits();
        // Widgets that are not shown must not be started, so the need for a frame is judged from the last one.
        if (!pacing_.starts_frame(std::exchange(previewing_, false))) return;

        const std::vector<SettingInfo> settings = describe_settings(document_.view().settings());
        if (show_panels_) lay_out_panels(settings);
        follow_document();
        notice_edits();
        steer(input, elapsed);
        // A fade that the change began has to end, and the highlight is a frame behind.
        const Seconds settling(2 * document_.view().settings().fade.duration + 0.1);
        present(pacing_.draws_picture(elapsed, settling, !input.held.empty()), view_name(settings), input.pointer);
    }

    void notice_edits() {
        const bool played = changes(shown_time_, timeline_.time) && document_.is_animated();
        if (changes(edits_, document_.edits) || played) pacing_.outdate();
    }

    void steer(const Input& input, Seconds elapsed) {
        RenderJob& job = document_.job();
        const View& view = document_.view();
        const AnyCamera before = steering_.camera();
        const AnyCamera& camera = steering_.steer(value_of(job.pose(timeline_.time)), input, elapsed, view);
        if (recording_) recording_->add(camera, timeline_.time);
        const bool pointing = changes(pointer_, input.pointer) && job.isometric();
        if (camera != before || pointing || recording_ || window_.size() != view.size()) pacing_.outdate();
    }

    /// Keeps the user's camera through a reload, but not from one input or mode to another.
    void follow_document() {
        RenderJob& job = document_.job();
        const std::tuple subject{job.input, job.isometric(), job.parallel()};
        if (!changes(subject_, subject)) return;
        recording_.reset();
        steering_.reset(value_of(job.pose(timeline_.time)), job.scene());
    }

    void present(bool drawing, const std::string& name, glm::vec2 pointer) {
        const RenderJob& job = document_.job();
        View& view = document_.view();
        const std::string title = fmt::format("{} - {} - {} - Tessera", document_.name(), name, steering_.name());
        if (changes(title_, title)) window_.set_title(title);
        if (drawing) {
            hovered_ = job.isometric() ? highlight(view, job.scene(), pointer) : "";
            const Result<> drawn = window_.show(view, job.scene(), steering_.camera(), timeline_.time, caption(name));
            if (drawn) return;
            if (changes(document_.fault, drawn.error().message)) print_line(document_.fault);
        }
        value_of(window_.show(caption(name)));
    }

    [[nodiscard]] std::string caption(const std::string& name) const {
        if (!show_panels_) return document_.fault;
        std::string text = fmt::format("{:.1f} ms  {}\n{}\nR reset  M mode  Enter pause  H hide  Q quit",
                                       1000 * frame_time_.count(), name, steering_.help());
        for (const std::string& line : {hovered_, news_, document_.fault}) text += line.empty() ? "" : '\n' + line;
        return text;
    }

    void lay_out_panels(std::span<const SettingInfo> settings) {
        ImGui::SetCurrentContext(window_.start_widgets());
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const float width = 25 * ImGui::GetFontSize();
        ImGui::SetNextWindowPos({screen.x, 0}, ImGuiCond_Always, {1, 0});
        ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
        if (ImGui::Begin("Drop a model, look or palette", nullptr,
                         ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
            ImGui::PushItemWidth(width / 2);
            show_mode_and_look(document_, settings);
            show_timeline(document_, timeline_);
            if (ImGui::Button("Picture (P)")) press(Key::p);
            ImGui::SameLine();
            if (ImGui::Button("Look (L)")) press(Key::l);
            ImGui::SameLine();
            if (ImGui::Button(recording_ ? "Stop (K)###path" : "Record path (K)###path")) press(Key::k);
            if (ImGui::CollapsingHeader("Settings")) {
                ImGui::InputText("search", filter_.data(), filter_.size());
                show_settings(document_, settings, filter_.data());
            }
            if (ImGui::CollapsingHeader("Nodes")) show_nodes(document_);
            previewing_ = ImGui::CollapsingHeader("Sprite sheet");
            if (previewing_) sheet_.show(document_, window_);
            const bool timed = ImGui::CollapsingHeader("Pass times");
            document_.view().time_stages(timed);
            if (timed) show_pass_times(document_.view());
            if (changes(timed_, timed)) pacing_.outdate();
            ImGui::PopItemWidth();
        }
        ImGui::End();
    }

    void save(std::string_view purpose, std::string_view suffix,
              const std::function<void(const std::filesystem::path&)>& write) try {
        const std::filesystem::path path = document_.unused_path(purpose, suffix);
        value_of(OutputGuard(document_.options().files_read()).claim({path}));
        write(path);
        print_line(news_ = "saved " + path.string());
    } catch (const std::exception& fault) {
        print_line(news_ = fault.what());
    }

    void toggle_recording() {
        if (recording_) {
            save("path", ".toml", [&](const auto& path) { recording_->save(document_, path); });
            recording_.reset();

        } else {
            recording_.emplace();
            timeline_ = {};
            news_ = "recording the camera; K stops and saves";
        }
    }

    void press(Key key) {
        follow_document();
        View& view = document_.view();
        RenderJob& job = document_.job();
        if (Settings settings = view.settings(); change_view(settings, key)) value_of(view.set_settings(settings));
        steering_.press(key, job.scene());
        pacing_.outdate();
        switch (key) {
            case Key::h: show_panels_ = !show_panels_; break;
            case Key::q: quit_ = true; break;
            case Key::enter: timeline_.playing = !timeline_.playing; break;
            case Key::k: toggle_recording(); break;
            case Key::m:
                document_.set("mode", job.isometric() ? "ortho" : (job.parallel() ? "splat" : "trixel"));
                break;
            case Key::l:
                save("look", ".toml", [&](const auto& path) { value_of(save_look(view.settings(), path)); });
                break;
            case Key::p:
                save("picture", ".png", [&](const auto& path) {
                    value_of(save_png(value_of(view.render(job.scene(), steering_.camera(), timeline_.time)), path));
                });
                break;
            case Key::r:
                steering_.reset(value_of(job.pose(timeline_.time)), job.scene());
                view.cut();
                break;
            default: break;
        }
    }

    Window window_;
    Document document_;
    Steering steering_;
    SheetPanel sheet_;
    Timeline timeline_;
    Pacing pacing_;
    std::optional<CameraPath> recording_;
    std::array<char, 64> filter_{};
    bool show_panels_ = true;
    bool quit_ = false;
    std::string news_;
    std::string hovered_;
    Seconds frame_time_{0};

    // What the last frame showed, from which the need for another follows.
    std::tuple<std::string, bool, bool> subject_;
    std::string title_;
    std::string shown_fault_;
    glm::vec2 pointer_{0};
    int edits_ = 0;
    Seconds shown_time_{0};
    bool previewing_ = false;
    bool timed_ = false;
    Clock::time_point watched_;
};

}  // namespace

int view(const Options& options, const RendererOptions& device) {
    Viewer(load_job(options.inputs[0], options), options, device).run();
    return 0;
}

}  // namespace cli
