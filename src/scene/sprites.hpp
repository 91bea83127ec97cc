// Sprites and particles as triangles. All four corners of each stand at its place; mesh.vert spreads them.
#pragma once

#include "scene/scene_data.hpp"

namespace tessera {

bool is_animated(const Node& node);

/// Of a node with a sprite or an emitter.
Finish sprite_finish(SceneData& scene, const Node& node);
/// Likewise, as it is at the scene's time. None if nothing shows.
std::shared_ptr<const Surface> sprite_surface(SceneData& scene, const NodeData& data);

/// How far a node's sprite reaches from its place, in the node's units.
float sprite_reach(SceneData& scene, const Sprite& sprite);

}  // namespace tessera
