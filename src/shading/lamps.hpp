#pragma once

#include "shading/sunlight.hpp"

namespace tessera {

/// A point or spot light in the world.
struct PlacedLamp {
    glsl::Lamp lamp;
    ChangingBox reach;  // A box round all that it lights, whose state changes whenever that light does.
};

/// The scene's lamps. Those nearest to `center` have shadow maps, which this brings up to date.
std::vector<PlacedLamp> place_lamps(const FrameContext& context, glm::vec3 center, DepthMaps& maps);

}  // namespace tessera
