#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "tessera/handle.hpp"

namespace tessera {

/// Time is always an input: the library reads no clock to draw a picture.
using Seconds = std::chrono::duration<double>;

/// Keyframes for one property of one node, laid out as in glTF.
struct Track {
    enum class Property { translation, rotation, scale, morph_weights, visible, camera_height, camera_zoom };
    enum class Interpolation { step, linear, cubic };

    NodeId node;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;  ///< Seconds, ascending.
    /// One value a key, or in-tangent, value and out-tangent for `cubic`. Rotations are x, y, z, w;
    /// a node is visible above one half.
    std::vector<float> values;
};

struct Animation {
    std::string name;
    std::vector<Track> tracks;
};

}  // namespace tessera
