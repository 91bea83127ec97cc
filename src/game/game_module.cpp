#include "game/game_module.hpp"

#include "formats/files.hpp"
#include "platform/module.hpp"
#include "platform/process.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

const GameCode* code_in(const platform::Module& module) {
    const auto entry = reinterpret_cast<const GameCode* (*)()>(module.symbol("tessera_game"));
    if (!entry) fail("it is not a game: its source lacks TESSERA_GAME");
    const GameCode* code = entry();
    if (std::string_view(code->built_for) != version)
        fail("it was built for Tessera {}, and this is {}", code->built_for, version);
    return code;
}

/// The linker is then free to rewrite the original, and the system sees each version as a new library.
struct LoadedCopy {
    explicit LoadedCopy(const std::filesystem::path& original) : file(original) { file.write(read_file(original)); }

    PartialFile file;
    std::optional<platform::Module> module;
};

}  // namespace

Result<> try_game_module(const std::filesystem::path& module) {
    return guarded([&] {
        const platform::Module loaded(module);
        code_in(loaded)->create();
    });
}

std::shared_ptr<const GameCode> load_game_module(const std::filesystem::path& path, const LoadOptions& options) {
    return within(to_utf8(path), [&] {
        const auto copy = std::make_shared<LoadedCopy>(path);
        const std::filesystem::path& file = copy->file.partial_path();
        const auto trial = platform::Process({to_utf8(options.importer), "try-module", "--", to_utf8(file)}).finish();
        if (trial.status == 1) fail("{}", split(trimmed(trial.errors), "\n")[0]);
        if (trial.status != 0) fail("it crashes as it loads; it may be half written");
        const GameCode* code = code_in(copy->module.emplace(file));
        std::error_code in_use;  // On Windows it goes later. Elsewhere, not even Ctrl-C then leaves it behind.
        std::filesystem::remove(file, in_use);
        return std::shared_ptr<const GameCode>(copy, code);
    });
}

}  // namespace tessera
