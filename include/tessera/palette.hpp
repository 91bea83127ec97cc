#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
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

/// How often each colour occurs in some pictures. A pixel of less than half alpha counts as clear.
class ColorCensus {
public:
    void add(const Image& picture);
    void add(const ColorCensus& other);

    [[nodiscard]] bool has_clear() const { return has_clear_; }
    /// At most `count` colours, darkest first: the very ones counted, if there are no more.
    [[nodiscard]] Palette palette(std::size_t count) const;
    /// For each colour counted, as RRGGBB, the place of its nearest in `palette`.
    [[nodiscard]] std::unordered_map<std::uint32_t, std::uint8_t> matches(const Palette& palette) const;

private:
    std::unordered_map<std::uint32_t, std::uint64_t> counts_;
    bool has_clear_ = false;
};

/// The palette's nearest colour in OKLab, with the pixel's own alpha. An empty palette changes nothing.
Pixel nearest_color(const Palette& palette, Pixel pixel);

}  // namespace tessera
