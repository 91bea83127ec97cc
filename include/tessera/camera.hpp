#pragma once

#include <array>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <string_view>

#include "tessera/space.hpp"

namespace tessera {

class Scene;

/// Unrotated, it looks along -Z with +Y up.
struct Camera {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    float fov_y = glm::radians(60.0f);  ///< Radians, top to bottom.
    /// The distance to the subject, for a camera that studies one model; 0 for one that roams a world.
    /// A View then sizes its probes by this distance and squares them to the camera at each cut.
    float focus = 0;
    /// In ortho mode, the units from the top of the picture to the bottom. 0 takes what `fov_y` shows at the focus.
    float height = 0;

    [[nodiscard]] glm::vec3 forward() const { return rotation * glm::vec3(0, 0, -1); }
    bool operator==(const Camera&) const = default;
};

/// A level camera's rotation, in radians. Yaw 0 looks along -Z and grows anticlockwise seen from above;
/// a positive pitch looks down.
glm::quat camera_rotation(float yaw, float pitch);

/// A level camera at `position` that faces `target`.
Camera look_at(glm::vec3 position, glm::vec3 target);

/// Degrees, as in camera_rotation, of the usual views in ortho mode.
struct ViewPreset {
    std::string_view name;
    float yaw;
    float pitch;
};
inline constexpr std::array<ViewPreset, 5> view_presets{
    {{"2:1", 45, 30}, {"isometric", 45, 35.26439f}, {"top", 0, 90}, {"side", 90, 0}, {"front", 0, 0}}};

struct FramingOptions {
    glm::ivec2 size{1280, 720};         ///< Of the picture, in pixels.
    float yaw = glm::radians(45.0f);    ///< As in camera_rotation: 0 faces the model's front.
    float pitch = glm::radians(30.0f);  ///< Above the horizon.
    float fov_y = 0.71754134f;          ///< 2 atan(3/8): a default texel is then 5 pixels wide at 720 lines.
    float fill = 0.88f;                 ///< The share of the picture's width or height that the subject spans.
    bool parallel = false;              ///< For ortho mode.
};

/// Finds the nearest camera that shows everything that it has been shown, such as each pose of an animation.
class Framing {
public:
    explicit Framing(const FramingOptions& options = {});

    /// Widens the shot to take in what the scene shows now.
    Framing& include(const Scene& scene);
    Framing& include(glm::vec3 point);
    [[nodiscard]] Camera camera() const;

private:
    [[nodiscard]] std::array<glm::vec3, 5> normals() const;
    [[nodiscard]] glm::vec2 slopes() const;
    [[nodiscard]] Camera parallel_camera() const;

    FramingOptions options_;
    Bounds bounds_;
    std::array<float, 5> reach_{};  // How far the subject extends along each side plane's normal, then backwards.
};

}  // namespace tessera
