// The commands by which the library sees whether loading a file would end its own process.
#include <tessera/game.hpp>

#include "commands.hpp"
#include "report.hpp"

namespace cli {

int try_scene(const Options& options) {
    limit_process(300, std::size_t{64} << 30);
    static_cast<void>(tessera::load_scene(options.inputs[0], {own_program()}));  // The caller will meet any error too.
    fmt::print("tried\n");
    return 0;
}

int try_module(const Options& options) {
    limit_process(10, std::size_t{16} << 30);
    const tessera::Result<> loaded = tessera::try_game_module(options.inputs[0]);
    if (!loaded) fmt::print(stderr, "{}\n", loaded.error().message);
    return loaded ? 0 : fault_status;
}

}  // namespace cli
