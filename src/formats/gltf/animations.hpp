#pragma once

#include "formats/gltf/document.hpp"
#include "tessera/scene.hpp"

namespace tessera::gltf {

/// `nodes` has an entry for each of the document's, empty for those that are not in the scene.
void add_animations(const Document& document, std::span<const NodeId> nodes, Scene& scene);

}  // namespace tessera::gltf
