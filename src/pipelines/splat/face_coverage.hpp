#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "support/rect.hpp"

namespace tessera {

/// A view frustum with no far end, in a face's space.
struct ViewVolume {
    glm::vec3 apex;
    std::array<glm::vec3, 4> edges;  // Directions of its corners, in order round the picture, one unit deep.
    float start = 0;                 // The depth at which it begins.
};

/// The texels through which a face of `size` texels can see into the volume; empty if there are none.
Rect face_coverage(const ViewVolume& volume, int size);

}  // namespace tessera
