// Sprites and particles as triangles. All four corners of each stand at its place; mesh.vert spreads them.
#pragma once

#include <functional>

#include "scene/scene_data.hpp"
#include "snapshot/draw_items.hpp"

namespace tessera {

bool is_animated(const Node& node);

/// Of a node with a sprite or an emitter, at that time. None if nothing shows. `ground` is called only if particles
/// have to be dropped.
std::shared_ptr<const MeshData> sprite_mesh(const NodeData& data, Seconds time,
                                            const std::function<DrawItems()>& ground);

/// How far such a node's sprite reaches from its place, in the node's units.
float sprite_reach(const NodeData& data);

}  // namespace tessera
