// Voxel space is right-handed with Z up. Unturned, X runs to the lower left of the picture and Y to the lower right.
// Its X, Y and Z are the world's Z, X and Y, and a voxel is one unit wide.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "tessera/space.hpp"

namespace tessera {

class Scene;

template <class T>
glm::vec<3, T> voxel_from_world(glm::vec<3, T> point) {
    return {point.z, point.x, point.y};
}
template <class T>
glm::vec<3, T> world_from_voxel(glm::vec<3, T> point) {
    return {point.y, point.z, point.x};
}

/// Iso X grows to the right and iso Y upward. At zoom 1 a unit is 2 pixels wide and 1 tall.
inline glm::dvec2 iso_project(glm::dvec3 point) { return {point.y - point.x, 2 * point.z - point.x - point.y}; }
/// Greater is farther.
inline double iso_distance(glm::dvec3 point) { return -(point.x + point.y + point.z); }
inline glm::dvec3 iso_unproject(glm::dvec2 iso, double distance) {
    return glm::dvec3(-3 * iso.x - iso.y, 3 * iso.x - iso.y, 2 * iso.y) / 6.0 - distance / 3;
}
/// The point `steps` diagonal steps nearer, which is drawn in the same place.
inline glm::dvec3 iso_depth_shift(glm::dvec3 point, double steps) { return point + steps; }

/// Every zoom below 1 that is allowed; above, any whole number up to `greatest_zoom` is.
inline constexpr std::array<double, 8> small_zooms{1.0 / 256, 1.0 / 128, 1.0 / 64, 1.0 / 32,
                                                   1.0 / 16,  0.125,     0.25,     0.5};
inline constexpr double greatest_zoom = 64;
bool is_valid_zoom(double zoom);

/// From 0, at zoom 4 and above, through 1, 2 and 3 at each halving, to 4 below zoom 1/2.
int level_of_detail(double zoom);

/// The camera of trixel mode.
struct IsoCamera {
    glm::dvec3 target{0};  ///< In voxel space: what the picture is centred on and turns about.
    int turns = 0;         ///< Quarter turns anticlockwise seen from above: the yaw is 45 + 90 * turns degrees.
    double zoom = 1;       ///< A voxel is 4 * zoom pixels wide.

    /// A point or direction of voxel space as the turned camera has it, ready for iso_project.
    [[nodiscard]] glm::dvec3 turned(glm::dvec3 point) const;
    [[nodiscard]] glm::dvec3 unturned(glm::dvec3 point) const;
    /// How far a step in voxel space goes in the picture, in pixels right and down.
    [[nodiscard]] glm::dvec2 pixels_for(glm::dvec3 step) const;
    /// The level step that goes that far.
    [[nodiscard]] glm::dvec3 step_for(glm::dvec2 pixels) const;

    bool operator==(const IsoCamera&) const = default;
};

/// Fits a trixel picture to the voxels and shapes that it has been shown.
class IsoFraming {
public:
    explicit IsoFraming(int turns = 0) : turns_(turns) {}

    IsoFraming& include(const Scene& scene);
    IsoFraming& include(glm::vec3 point);  ///< In world space.
    /// The pixels that they need at this zoom, with a thin margin.
    [[nodiscard]] glm::ivec2 size(double zoom) const;
    /// The greatest zoom at which they fit, or the least there is.
    [[nodiscard]] double zoom(glm::ivec2 size) const;
    [[nodiscard]] IsoCamera camera(double zoom) const;

private:
    int turns_;
    // Of iso X, iso Y and distance.
    glm::dvec3 least_{std::numeric_limits<double>::infinity()};
    glm::dvec3 greatest_{-std::numeric_limits<double>::infinity()};
};

}  // namespace tessera
