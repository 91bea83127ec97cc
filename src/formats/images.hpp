#pragma once

#include <span>

#include "formats/files.hpp"
#include "tessera/image.hpp"

namespace tessera {

/// PNG, JPEG or WebP, told apart by content.
Image decode_image(std::span<const unsigned char> bytes);

/// Indexed if it has at most 256 colours.
Bytes encode_png(const Image& image);

}  // namespace tessera
