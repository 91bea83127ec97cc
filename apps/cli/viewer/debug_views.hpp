#pragma once

#include <span>
#include <tessera/controls.hpp>
#include <tessera/settings.hpp>

namespace cli {

/// Tab steps through the views, and the digits choose a probe and its face. Returns whether the key is one of those.
bool change_view(tessera::Settings& settings, tessera::Key key);
std::string view_name(std::span<const tessera::SettingInfo> settings);

}  // namespace cli
