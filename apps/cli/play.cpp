#include <tessera/game.hpp>

#include "commands.hpp"
#include "report.hpp"

namespace cli {

int play(const Options& options, const tessera::RendererOptions& device) {
    const std::filesystem::path module = options.inputs[0];
    const tessera::WindowOptions window{module.stem().string(), options.size.value_or(tessera::WindowOptions().size),
                                        device};
    value_of(tessera::play(module, {window, {own_program()}, print_line}));
    return 0;
}

int try_module(const Options& options) {
    limit_process(10, std::size_t{16} << 30);
    const tessera::Result<> loaded = tessera::try_game_module(options.inputs[0]);
    if (!loaded) fmt::print(stderr, "{}\n", loaded.error().message);
    return loaded ? 0 : fault_status;
}

}  // namespace cli
