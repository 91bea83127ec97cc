#pragma once

#include <vector>

#include "tessera/animation.hpp"

namespace tessera {

/// Throws unless `sample` can read the track.
void check_track(const Track& track);

/// The track's value at `time`, which is held before the first key and after the last.
std::vector<float> sample(const Track& track, float time);

}  // namespace tessera
