#include "render/renderer_state.hpp"

#include "shading/shape_field.hpp"

namespace tessera {

Snapshot RendererState::take_snapshot(const SceneData& scene, const DrawContents& contents, Seconds time) {
    std::erase_if(snapshots_, [](const auto& entry) { return entry.first.expired(); });
    return snapshots_[scene.weak_from_this()].take(
        scene, contents, time,
        [this](const std::string& glsl, const FieldGrid& grid) { return sample_field(device, glsl, grid); });
}

}  // namespace tessera
