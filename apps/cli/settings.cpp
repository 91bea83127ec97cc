#include "commands.hpp"
#include "loading.hpp"
#include "report.hpp"

namespace cli {

// A Markdown table, which docs/settings.md holds.
int list_settings(const Options& options) {
    if (!options.output.empty()) {
        value_of(tessera::OutputGuard(options.files_read()).claim({options.output, tessera::Output::Kind::look}));
        value_of(tessera::save_look(value_of(choose_settings(options)).settings, options.output));
        return 0;
    }
    const auto chosen = tessera::describe_settings(value_of(choose_settings(options)).settings);
    const auto classic = tessera::describe_settings(value_of(tessera::look("classic")));
    fmt::print("| Setting | Value | In `classic` | Takes | Meaning |\n|---|---|---|---|---|\n");
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        const tessera::SettingInfo& row = chosen[index];
        fmt::print("| `{}` | {} | {} | {}{}{} | {} |\n", row.key, row.value,
                   classic[index].value == row.value ? "" : classic[index].value, row.allowed,
                   row.unit.empty() ? "" : " ", row.unit, row.help);
    }
    return 0;
}

}  // namespace cli
