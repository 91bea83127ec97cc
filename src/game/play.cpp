// A game's loop.
#include <algorithm>

#include "game/game_module.hpp"
#include "support/failure.hpp"

namespace tessera {
namespace {

using Clock = std::chrono::steady_clock;
using Code = std::shared_ptr<const GameCode>;

constexpr Seconds longest_step{0.25};
constexpr Seconds watch_interval{0.1};

/// One life of a game, from its start.
struct Run {
    Run(Code first, Window& window, const LoadOptions& options)
        : founder(std::move(first)), view(unwrap(window.renderer().create_view())), game(window, view, options) {}

    /// Stays loaded, because the state that it makes and starts may point at its strings, tables and functions.
    Code founder;
    View view;
    Game game;
    std::shared_ptr<void> state;
};

class Player {
public:
    Player(Code code, const PlayOptions& options)
        : options_(options), window_(unwrap(Window::open(options.window))), code_(std::move(code)) {}

    /// With no `module`, the code is fixed, and a game that cannot start is a fault.
    void run(const std::filesystem::path& module, FileWatch watch) {
        restart();
        if (!run_ && module.empty()) fail("{}", start_fault_.substr(0, start_fault_.size() - 1));
        auto watched = Clock::now();
        for (auto last = Clock::now(); !window_.closed() && !(run_ && run_->game.quit);) {
            const Input input = window_.poll(run_ ? Seconds(0) : watch_interval);
            const auto now = Clock::now();
            if (std::ranges::count(input.pressed, Key::f5) > 0) restart();
            if (now - watched > watch_interval) {
                watched = now;
                if (watch.changed()) module_fault_ = fault_line(guarded([&] { reload(module); }));
                file_faults_ = run_ ? run_->game.refresh() : "";
            }
            step(input, std::min<Seconds>(now - std::exchange(last, now), longest_step));
        }
    }

private:
    void tell(std::string_view news) const {
        if (options_.on_news) options_.on_news(news);
    }

    /// If the new life cannot start, the old one is left standing under the error.
    void restart() {
        window_.capture_mouse(false);
        start_fault_ = fault_line(guarded([&] {
            auto fresh = std::make_unique<Run>(code_, window_, options_.load);
            fresh->state = code_->create();
            code_->start(fresh->game, fresh->state.get());
            run_ = std::move(fresh);
            tell("started");
        }));
    }

    void reload(const std::filesystem::path& module) {
        const Code old = std::exchange(code_, load_game_module(module, options_.load));
        const bool same_state =
            code_->state_size == old->state_size && std::string_view(code_->state_text) == old->state_text;
        if (!same_state || !start_fault_.empty()) return restart();
        tell("reloaded");
    }

    void step(const Input& input, Seconds elapsed) {
        std::string faults = module_fault_ + start_fault_ + file_faults_;
        bool shown = false;
        if (start_fault_.empty()) {
            Game& game = run_->game;
            game.input = input;
            game.time += game.elapsed = elapsed;
            faults += fault_line(guarded([&] { code_->update(game, run_->state.get()); }));
            const Result<> drawn = window_.show(game.view, game.scene, game.camera, game.time, faults + game.caption);
            faults += fault_line(drawn);
            shown = drawn.has_value();
        }
        if (!shown) unwrap(window_.show(faults + "F5 restarts"));
        if (std::exchange(told_, faults) != faults && !faults.empty()) tell(faults.substr(0, faults.size() - 1));
    }

    const PlayOptions& options_;
    Window window_;
    Code code_;
    std::unique_ptr<Run> run_;
    // Each is empty, or whole lines.
    std::string module_fault_;
    std::string start_fault_;
    std::string file_faults_;
    std::string told_;
};

}  // namespace

Result<> play(const GameCode& code, const PlayOptions& options) {
    return guarded([&] { Player(std::make_shared<GameCode>(code), options).run({}, FileWatch()); });
}

Result<> play(const std::filesystem::path& module, const PlayOptions& options) {
    return guarded([&] {
        const FileWatch watch({module});
        Player(load_game_module(module, options.load), options).run(module, watch);
    });
}

}  // namespace tessera
