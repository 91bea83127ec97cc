#pragma once

#include <optional>
#include <string>

#include "tessera/image.hpp"

namespace tessera {

/// Lettering made of trixels, drawn over the picture.
struct Text {
    enum class Align { start, center, end };

    std::string content;  ///< UTF-8. A character outside printable ASCII shows as a box; a newline breaks the line.
    int size = 2;         ///< From 1 to 64. A letter takes 12 x 20 pixels for each unit.
    Pixel color{255, 255, 255, 255};
    int wrap = 0;  ///< The most letters on a line; 0 for no limit. Lines break at spaces where they can.
    /// Which part of each line, and of the block, lies at the text's place.
    Align horizontal = Align::start;
    Align vertical = Align::start;
    /// A place on the screen, from (0, 0) at the top left to (1, 1). Without one, the text is at its node.
    std::optional<glm::vec2> screen;
    glm::ivec2 offset{0};  ///< Pixels right and down from that place.
};

}  // namespace tessera
