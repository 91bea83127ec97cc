#pragma once

#include "support/rect.hpp"
#include "tessera/sheet.hpp"

namespace tessera::sheet {

/// Some whole tags, and where each of their frames goes.
struct Page {
    struct Place {
        const Sheet::Frame* frame;
        Rect area;          // On the page, without extrusion.
        glm::ivec2 corner;  // Where that lies in the cell.
    };

    std::span<const Sheet::Tag> tags;
    std::vector<Place> places;
    glm::ivec2 size{0};
    int columns = 0;  // Of a grid.
};

std::vector<Page> lay_out(const Sheet& sheet, const SheetFiles& files);

Image paint_page(const Page& page, std::size_t variant, int extrude);

}  // namespace tessera::sheet
