#include <tessera/game.hpp>

#include "commands.hpp"
#include "report.hpp"

namespace cli {

int play(const Options& options, const tessera::RendererOptions& device) {
    const std::filesystem::path module = options.inputs[0];
    const tessera::WindowOptions window{module.stem().string(), options.size.value_or(tessera::WindowOptions().size),
                                        device};
    value_of(tessera::play(module, {window, {own_program(), true}, print_line}));
    return 0;
}

}  // namespace cli
