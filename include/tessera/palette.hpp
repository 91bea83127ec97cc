#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tessera/image.hpp"

namespace tessera {

/// Opaque colours. Put one in `Settings::palette.colors`.
using Palette = std::vector<Pixel>;

inline constexpr std::size_t largest_palette = 256;

/// Reads a GIMP .gpl, a .hex list, a JASC or RIFF .pal, a Paint.NET .txt, an .act or a PNG of swatches, told apart by
/// their contents. The order is kept; repeats and wholly clear colours are dropped.
Result<Palette> load_palette(const std::filesystem::path& path);

std::vector<std::string> built_in_palette_names();
Result<Palette> built_in_palette(std::string_view name);

/// At most `count` colours that suit the pictures' pixels, darkest first. The same pictures give the same palette.
Result<Palette> derive_palette(std::span<const Image> pictures, int count);

/// The palette's nearest colour in OKLab, with the pixel's own alpha. An empty palette changes nothing.
Pixel nearest_color(const Palette& palette, Pixel pixel);

}  // namespace tessera
