// The sections of the viewer's Dear ImGui window that keep nothing between frames.
#pragma once

#include "viewer/document.hpp"

namespace cli {

struct Timeline {
    tessera::Seconds time{0};
    bool playing = true;
};

/// `settings` describes those of the document's view.
void show_mode_and_look(Document& document, std::span<const tessera::SettingInfo> settings);
/// A widget for every setting whose key or help holds `filter`.
void show_settings(Document& document, std::span<const tessera::SettingInfo> settings, const std::string& filter);
void show_timeline(Document& document, Timeline& timeline);
void show_nodes(Document& document);
void show_pass_times(const tessera::View& view);

}  // namespace cli
