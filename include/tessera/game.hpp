// Optional: a frame for small games, whose code and files can change while they run. Link tessera::window.
// docs/games.md is the guide. All of it belongs to the main thread.
#pragma once

#include <cstdio>

#include "tessera/tessera.hpp"
#include "tessera/window.hpp"

namespace tessera {

/// All that outlives a reload of the game's code, apart from the game's own state.
class Game {
public:
    /// The window and the view must outlive it.
    Game(Window& its_window, View& its_view, LoadOptions options = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    /// These read a file now, and again whenever it is saved.
    /// The model's nodes go under `holder`, whose handle is returned and outlasts them.
    Result<NodeId> add_model(const std::filesystem::path& file, Node holder = {});
    Result<> use_look(const std::filesystem::path& name_or_file);
    Result<> use_palette(const std::filesystem::path& file);
    Result<> add_stage(const std::filesystem::path& file, const std::string& before = "palette");

    /// A model's node or animation, by name. A reload replaces them, so ask each frame. Nodes that you attach to a
    /// part move to its successor.
    Result<NodeId> part(NodeId holder, std::string_view name);
    Result<AnimationId> clip(NodeId holder, const std::string& name);

    /// Reads again the files that have been saved, and returns what is wrong with any of them, a line each.
    /// What a broken file gave before stays in use.
    std::string refresh();

    Window& window;
    View& view;
    Scene scene;
    AnyCamera camera;
    Input input;
    Seconds time{0};     ///< Since the start.
    Seconds elapsed{0};  ///< Since the last update; at most a quarter of a second.
    std::string caption;
    bool quit = false;

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

/// What TESSERA_GAME makes of a game's source. Exceptions from it are caught and shown.
struct GameCode {
    const char* built_for;  ///< Tessera's version.
    const char* state_text;
    std::size_t state_size;
    std::shared_ptr<void> (*create)();
    void (*start)(Game&, void* state);
    void (*update)(Game&, void* state);
};

struct PlayOptions {
    WindowOptions window;
    LoadOptions load;  ///< Its `importer` also tries each new module first, in a process of its own.
    std::function<void(std::string_view)> on_news;  ///< Is told of each reload, restart and fault.
};

/// These run a game until its window closes. F5 restarts it.
Result<> play(const GameCode& code, const PlayOptions& options = {});
/// Swaps in the module's code whenever its file changes.
Result<> play(const std::filesystem::path& module, const PlayOptions& options = {});

/// Loads a module and unloads it. A half-written one can crash the caller.
Result<> try_game_module(const std::filesystem::path& module);

}  // namespace tessera

/// Goes round the types of a game's state. When their text changes, a reload restarts the game.
#define TESSERA_STATE(...) \
    __VA_ARGS__            \
    constexpr const char* tessera_state_text = #__VA_ARGS__;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
/// Ends a game's source. `start` and `update` take a tessera::Game& and a State&.
#define TESSERA_GAME(State, start, update)                                                    \
    constexpr tessera::GameCode tessera_game_code{                                            \
        tessera::version,                                                                     \
        tessera_state_text,                                                                   \
        sizeof(State),                                                                        \
        []() -> std::shared_ptr<void> { return std::make_shared<State>(); },                  \
        [](tessera::Game& game, void* state) { start(game, *static_cast<State*>(state)); },   \
        [](tessera::Game& game, void* state) { update(game, *static_cast<State*>(state)); }}; \
    TESSERA_GAME_ENTRY
// NOLINTEND(bugprone-macro-parentheses)

#if defined(TESSERA_GAME_TITLE)  // A release.
#define TESSERA_GAME_ENTRY                                                                      \
    int main() {                                                                                \
        const auto played = tessera::play(tessera_game_code, {.window = {TESSERA_GAME_TITLE}}); \
        if (!played) std::fprintf(stderr, "%s\n", played.error().message.c_str());              \
        return played ? 0 : 1;                                                                  \
    }
#elif defined(_WIN32)
#define TESSERA_GAME_ENTRY \
    extern "C" __declspec(dllexport) const tessera::GameCode* tessera_game() { return &tessera_game_code; }
#else
#define TESSERA_GAME_ENTRY \
    extern "C" [[gnu::visibility("default")]] const tessera::GameCode* tessera_game() { return &tessera_game_code; }
#endif
