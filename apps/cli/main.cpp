#include <atomic>

#include "commands.hpp"
#include "loading.hpp"
#include "report.hpp"

namespace cli {
namespace {

int run(const Options& options, const tessera::RendererOptions& device) {
    value_of(choose_settings(options));  // A mistyped setting is reported before any slow work.
    switch (options.command) {
        case Command::view: return view(options, device);
        case Command::render: return render(options, device);
        case Command::bench: return bench(options, device);
        case Command::sheet: return sheet(options, device);
        case Command::play: return play(options, device);
        case Command::try_scene: return try_scene(options);
        case Command::try_module: return try_module(options);
        case Command::import: return import_model(options);
        case Command::info: return info(options);
        case Command::settings: break;
    }
    return list_settings(options);
}

int run(const Options& options) {
    std::atomic<bool> invalid = false;
    tessera::RendererOptions device{.device = options.device, .pipeline_cache = cache_folder()};
    if (options.validate) {
        device.on_validation_message = [&](std::string_view message) {
            print_line(fmt::format("validation: {}", message));
            invalid = true;
        };
    }
    const int status = run(options, device);
    return invalid ? fault_status : status;
}

}  // namespace
}  // namespace cli

int main(int count, char** arguments) {
    cli::settle_process();
    return cli::status_of([&] {
        const auto parsed = cli::parse_options(count, arguments);
        const int status =
            std::holds_alternative<int>(parsed) ? std::get<int>(parsed) : cli::run(std::get<cli::Options>(parsed));
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                                    "cannot write to standard output");
        return status;
    });
}
