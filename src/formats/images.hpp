#pragma once

#include <span>

#include "tessera/image.hpp"

namespace tessera {

/// PNG, JPEG or WebP, told apart by content.
Image decode_image(std::span<const unsigned char> bytes);

}  // namespace tessera
