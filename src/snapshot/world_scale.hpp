#pragma once

#include "snapshot/draw_items.hpp"
#include "tessera/camera.hpp"

namespace tessera {

/// Judges how many scene units a view should treat as a metre, so that props and scenes in other units look right.
/// It holds its answer until the subject's size changes a lot, because each new answer moves every texel.
class WorldScale {
public:
    float update(const DrawItems& items, const Camera& camera);

private:
    float scale_ = 1;
    float judged_at_ = 0;  // The size of the subject when scale_ was chosen.
};

}  // namespace tessera
