#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <vector>

#include "tessera/error.hpp"

namespace tessera {

/// Display-encoded (sRGB) colour; alpha is not premultiplied.
struct Pixel {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Pixel&) const = default;
};

struct Image {
    glm::ivec2 size{0};
    std::vector<Pixel> pixels;  ///< Row by row from the top left.

    [[nodiscard]] Pixel at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
    /// It has a size, and its pixels fill it exactly.
    [[nodiscard]] bool well_formed() const {
        return size.x > 0 && size.y > 0 && pixels.size() == static_cast<std::size_t>(size.x) * size.y;
    }
    bool operator==(const Image&) const = default;
};

/// Reads a PNG, JPEG or WebP file.
Result<Image> load_image(const std::filesystem::path& path);

/// Each pixel becomes a square of `factor` pixels a side.
Result<Image> enlarged(const Image& image, int factor);

/// Writes a PNG, indexed if it can be, and creates its folder. The file appears whole or not at all.
Result<> save_png(const Image& image, const std::filesystem::path& path);

}  // namespace tessera
