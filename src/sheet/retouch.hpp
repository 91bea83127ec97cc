// What is done to a sprite once it is in memory.
#pragma once

#include "sheet/cameras.hpp"
#include "support/rect.hpp"

namespace tessera::sheet {

/// Gives each pixel of an outer outline the surface that it runs round.
void extend_surfaces(Picture& picture);

/// Clears what has broken off the shape and is too small to read, and paints over lone pixels of a slightly other
/// shade.
void remove_specks(Picture& picture);

/// Clears the pixels whose surfaces have other ids.
void keep_only(Picture& picture, const std::vector<bool>& ids);

/// These have the picture's shape.
Image normal_map(const Picture& picture, const Direction& direction, bool y_down);
Image depth_map(const Picture& picture, const Direction& direction, const SheetExtent& extent);
Image in_shape_of(Image image, const Picture& picture);

Image silhouette(Image image);

/// Round the pixels that are not clear.
Rect used_area(const Image& image);
Image cropped(const Image& image, const Rect& area);

}  // namespace tessera::sheet
