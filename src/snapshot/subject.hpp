#pragma once

#include "snapshot/snapshot.hpp"

namespace tessera {

/// As Scene::subject: tells what a scene is of from its ground and its strays.
std::optional<Bounds> find_subject(const Snapshot& scene);

}  // namespace tessera
