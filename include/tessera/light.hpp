#pragma once

#include <glm/vec3.hpp>

namespace tessera {

/// A light at its node. Spot and directional lights shine along the node's -Z, as in glTF.
struct Light {
    enum class Kind {
        point,
        spot,
        directional,  ///< The first visible one takes the sun's place.
    };

    Kind kind = Kind::point;
    glm::vec3 color{1};  ///< Linear RGB.
    /// At 1, a white surface that faces it from one unit away looks white. It falls with the square of the distance.
    float intensity = 1;
    float range = 0;            ///< Units at which it has faded to nothing; 0 ends it where it grows too dim to see.
    float inner_cone = 0;       ///< Radians from a spot's axis, within which it is at full strength.
    float outer_cone = 0.785f;  ///< And beyond which it is dark.
    bool shadows = true;        ///< Only the nearest lights that ask for shadows get them: see `lights.shadows`.
    float radius = 0;           ///< Units. Nothing this near casts a shadow, such as the lamp's own bulb.
};

}  // namespace tessera
