#include "viewer/debug_views.hpp"

#include <fmt/core.h>

#include <map>

namespace cli {
namespace {

using namespace tessera;
using Debug = Settings::Debug;

template <class Enum>
Enum after(Enum value, Enum last) {
    return static_cast<Enum>(value == last ? 0 : static_cast<int>(value) + 1);
}

/// Splat, forward, then each of a probe's buffers; in trixel mode, each way to subdivide.
void next_view(Settings& settings) {
    if (settings.mode == Settings::Mode::ortho) return;
    if (settings.mode == Settings::Mode::trixel) {
        settings.trixel.subdivision = after(settings.trixel.subdivision, Settings::Trixel::Subdivision::full);
    } else if (settings.mode == Settings::Mode::splat && settings.debug.view == Debug::Buffer::off) {
        settings.mode = Settings::Mode::forward;
    } else {
        settings.mode = Settings::Mode::splat;
        settings.debug.view = after(settings.debug.view, Debug::Buffer::source);
    }
}

}  // namespace

bool change_view(Settings& settings, Key key) {
    if (key == Key::tab) next_view(settings);
    if (key >= Key::n0 && key <= Key::n6)
        settings.debug.face = static_cast<Debug::Face>(static_cast<int>(key) - static_cast<int>(Key::n0));
    if (key == Key::n7) settings.debug.probe = after(settings.debug.probe, Debug::Source::previous);
    return key == Key::tab || (key >= Key::n0 && key <= Key::n7);
}

std::string view_name(const Settings& settings) {
    std::map<std::string, std::string> values;
    for (const SettingInfo& setting : describe_settings(settings)) values[setting.key] = setting.value;
    if (settings.mode == Settings::Mode::trixel)
        return fmt::format("trixel (subdivision {})", values["trixel.subdivision"]);
    if (settings.mode != Settings::Mode::splat || settings.debug.view == Debug::Buffer::off) return values["mode"];
    if (settings.debug.view == Debug::Buffer::source) return values["debug.view"];
    return fmt::format("{} ({} probe, face {})", values["debug.view"], values["debug.probe"], values["debug.face"]);
}

}  // namespace cli
