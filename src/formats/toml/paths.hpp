#pragma once

#include "tessera/scene_file.hpp"

namespace tessera::scene_file {

Transform to_transform(const SceneFile::Place& place);

/// The tracks that take a node through an item's keys.
Animation path_of(const SceneFile::Item& item, NodeId node);

}  // namespace tessera::scene_file
