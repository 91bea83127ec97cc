#pragma once

#include <span>
#include <vector>

#include "tessera/animation.hpp"

namespace tessera {

/// Throws unless `sample` can read the track.
void check_track(const Track& track);

/// The track's value at `time`, which is held before the first key and after the last.
std::vector<float> sample(const Track& track, float time);

/// `share` of the way from one value of the property to another.
std::vector<float> mixed(Track::Property property, std::vector<float> from, std::span<const float> to, float share);

/// To the eye.
bool ends_as_it_starts(const Track& track);

}  // namespace tessera
