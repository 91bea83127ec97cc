// Both of these leave a document that could have been written without the extension.
#pragma once

#include "formats/gltf/document.hpp"

namespace tessera::gltf {

void decompress_meshopt(Document& document);
void decompress_draco(Document& document, tinygltf::Primitive& primitive);

}  // namespace tessera::gltf
