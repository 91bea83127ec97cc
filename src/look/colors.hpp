// Between pixels and the other forms of a colour.
#pragma once

#include <algorithm>
#include <span>

#include "look/color.shared.h"
#include "tessera/material.hpp"

namespace tessera {

inline Pixel from_hex(std::uint32_t rrggbb) {
    return {static_cast<std::uint8_t>(rrggbb >> 16), static_cast<std::uint8_t>(rrggbb >> 8),
            static_cast<std::uint8_t>(rrggbb), 255};
}

inline std::uint32_t to_hex(Pixel pixel) { return pixel.r << 16 | pixel.g << 8 | pixel.b; }

inline glm::vec3 to_linear(Pixel pixel) {
    return glsl::linear_from_srgb(glm::vec3(pixel.r, pixel.g, pixel.b) / 255.0f);
}

inline glm::vec3 to_oklab(Pixel pixel) { return glsl::oklab_from_linear(to_linear(pixel)); }

inline Pixel to_pixel(glm::vec3 linear, std::uint8_t alpha = 255) {
    const glm::vec<3, std::uint8_t> levels(
        glm::round(255.0f * glsl::display_from_linear(glm::clamp(linear, 0.0f, 1.0f), 0)));
    return {levels.r, levels.g, levels.b, alpha};
}

/// Takes the first pixel, and all like it that follow, off the front.
inline std::span<const Pixel> take_run(std::span<const Pixel>& pixels) {
    const auto end = std::ranges::find_if(pixels, [&](Pixel pixel) { return pixel != pixels.front(); });
    const std::span run(pixels.begin(), end);
    pixels = {end, pixels.end()};
    return run;
}

inline glsl::Swaps to_glsl(std::span<const ColorSwap> swaps) {
    glsl::Swaps all{};
    for (auto* next = all.each; const ColorSwap& swap : swaps)
        *next++ = {to_oklab(swap.from), to_oklab(swap.to), swap.tolerance};
    return all;
}

inline Pixel swapped(const glsl::Swaps& swaps, Pixel pixel) {
    return to_pixel(glsl::swap_colors(swaps, to_linear(pixel)), pixel.a);
}

}  // namespace tessera
