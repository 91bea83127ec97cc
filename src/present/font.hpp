#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace tessera {

/// In dots. Capitals are 7 tall, and the rest is for descenders.
inline constexpr glm::ivec2 glyph_size{5, 9};

/// Bit x + 5y is the dot in column x and row y, from the top left. Anything but printable ASCII gives a box.
std::uint64_t glyph_dots(char letter);

}  // namespace tessera
