#pragma once

#include <vector>

#include "tessera/text.hpp"

namespace tessera {

struct PlacedLetter {
    char letter;        // DEL stands for any character that the font lacks.
    glm::ivec2 corner;  // Its top left, in dots from the text's place.
};

/// Wraps and aligns the text. Spaces are left out.
std::vector<PlacedLetter> lay_out(const Text& text);

}  // namespace tessera
