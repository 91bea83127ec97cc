#include "viewer/debug_views.hpp"

#include <fmt/core.h>

#include <algorithm>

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

std::string view_name(std::span<const SettingInfo> settings) {
    const auto value = [&](std::string_view key) { return std::ranges::find(settings, key, &SettingInfo::key)->value; };
    if (value("mode") == "trixel") return fmt::format("trixel (subdivision {})", value("trixel.subdivision"));
    if (value("mode") != "splat" || value("debug.view") == "off") return value("mode");
    if (value("debug.view") == "source") return "source";
    return fmt::format("{} ({} probe, face {})", value("debug.view"), value("debug.probe"), value("debug.face"));
}

}  // namespace cli
