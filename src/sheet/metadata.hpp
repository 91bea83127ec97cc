// What tells other programs where a sheet's frames are. `image` is a page's bare file name.
// Each holds a blank seal.
#pragma once

#include "formats/files.hpp"
#include "sheet/layout.hpp"

namespace tessera::sheet {

std::string aseprite_json(const Sheet& sheet, const Page& page, const std::string& image);
std::string tiled_tileset(const Sheet& sheet, const Page& page, const SheetFiles& files, const std::string& image);
/// One resource for all of the pages.
std::string godot_sprite_frames(const Sheet& sheet, std::span<const Page> pages, std::span<const std::string> images);
/// With a layer for each variant, and no pages.
Bytes aseprite_file(const Sheet& sheet);

/// Such as `sword_normal`; empty for the body's colours.
std::string name_of(const Sheet::Variant& variant);

}  // namespace tessera::sheet
