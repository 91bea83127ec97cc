#pragma once

#include "geometry/frustum.hpp"
#include "snapshot/snapshot.hpp"
#include "tessera/camera.hpp"
#include "tessera/iso.hpp"
#include "tessera/settings.hpp"

namespace tessera {

/// Everything that one frame shows.
struct FrameInputs {
    Snapshot scene;
    Camera camera;
    Seconds time;
    const Settings& settings;
    float metre;      // In scene units.
    glm::ivec2 size;  // Of the internal picture.
    glm::ivec2 output_size{size};
    IsoCamera iso{};  // In place of `camera`, for a pipeline that takes one.

    // How the pipeline wants the shared shading to treat this frame.
    bool has_shadows = settings.shadow.levels > 0;
    bool has_lamps = true;
    bool parallel =
        false;  // Its pixels are a grid in the world, to which sprites keep, and round which outlines may go.
    std::optional<float> sun_mirror{};  // Radians. If set, the sun's azimuth counts backwards from this.

    /// Changes with any setting that changes how a mesh is captured.
    [[nodiscard]] Fingerprint material_settings() const {
        return Fingerprint::of(settings.texture, settings.glass, settings.shadow.two_sided);
    }
    [[nodiscard]] bool has_glass() const { return settings.glass.blend && scene.items.has_glass; }

    [[nodiscard]] float near_clip() const { return settings.probe.near_clip * metre; }
    /// Right, down and forward.
    [[nodiscard]] glm::mat3 camera_axes() const {
        return glm::mat3_cast(camera.rotation) * glm::mat3(1, 0, 0, 0, -1, 0, 0, 0, -1);
    }
    /// The tangents of the camera's half angles.
    [[nodiscard]] glm::vec2 slopes() const {
        return glm::vec2(size) / static_cast<float>(size.y) * std::tan(camera.fov_y / 2);
    }
    /// From (x, y, 1) to a direction in the world that is one unit deep.
    [[nodiscard]] glm::mat3 ray_from_pixel() const {
        const glm::vec2 step = 2.0f * slopes() / glm::vec2(size);
        return camera_axes() * glm::mat3({step.x, 0, 0}, {0, step.y, 0}, {-slopes(), 1});
    }
    [[nodiscard]] Viewpoint viewpoint() const {
        return perspective(camera.position, camera_axes(), slopes(), near_clip());
    }
};

}  // namespace tessera
