// One scene seen from the same side in every mode, so that one test serves them all.
#pragma once

#include "support.hpp"

namespace tessera::test {

/// A white floor of voxels, 24 a side, whose top is at Y = 0. The cameras look at the origin from +X +Y +Z.
struct EveryMode : testing::TestWithParam<const char*> {
    static constexpr glm::ivec2 size{320, 180};

    EveryMode() { floor = block({-12, -1, -12}, {12, 0, 12}); }

    /// Voxels from one corner to the other, in world space.
    NodeId block(glm::ivec3 from, glm::ivec3 to, Pixel color = {255, 255, 255, 255}) {
        std::vector<Voxel> voxels;
        const glm::ivec3 sides = to - from;
        for (int index = 0; index < sides.x * sides.y * sides.z; ++index) {
            const glm::ivec3 cell = from + glm::ivec3(index, index / sides.x, index / (sides.x * sides.y)) % sides;
            voxels.push_back({voxel_from_world(glm::vec3(cell)), color});
        }
        return unwrap(scene.add_node({.voxels = unwrap(scene.add_voxel_model(voxels))}));
    }

    [[nodiscard]] static bool is(std::string_view mode) { return GetParam() == mode; }

    /// Unless `changes` say otherwise, every surface has its own colour.
    static Settings plain(std::vector<std::string> changes = {}) {
        changes.insert(changes.begin(), {std::string("mode=") + GetParam(), "probe.size=384", "lights.steps=0",
                                         "trixel.top=1,1,1", "trixel.left=1,1,1", "trixel.right=1,1,1",
                                         "ortho.trixel_height=true", "ortho.density=8.48528"});
        return unshaded(changes);
    }

    [[nodiscard]] AnyCamera camera() const { return is("trixel") ? AnyCamera(iso) : AnyCamera(lens); }
    Image draw(const Settings& with, Seconds time = {}) {
        return unwrap(make_view(with, size).render(scene, camera(), time));
    }

    [[nodiscard]] glm::ivec2 pixel_of(glm::vec3 point) const {
        if (!is("trixel") && !is("ortho")) return project(lens, size, point);
        return glm::floor(iso.pixels_for(voxel_from_world(point)) + glm::dvec2(size / 2));
    }
    [[nodiscard]] Pixel at(const Image& image, glm::vec3 point) const {
        return image.at(pixel_of(point).x, pixel_of(point).y);
    }

    Scene scene;
    NodeId floor;
    IsoCamera iso{.zoom = 3};
    Camera lens{camera_rotation(glm::radians(45.0f), glm::radians(30.0f)) * glm::vec3(0, 0, 28),
                camera_rotation(glm::radians(45.0f), glm::radians(30.0f)), FramingOptions().fov_y, 28};
};

inline const auto all_modes = testing::Values("splat", "trixel", "ortho", "forward");
inline const auto pixel_art_modes = testing::Values("splat", "trixel", "ortho");
inline std::string mode_name(const testing::TestParamInfo<const char*>& info) { return info.param; }

MATCHER_P2(Within, expected, levels, testing::PrintToString(expected)) { return difference(arg, expected) <= levels; }

}  // namespace tessera::test
