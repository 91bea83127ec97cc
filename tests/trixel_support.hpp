// A slow and plain isometric renderer, to check the fast one against.
#pragma once

#include <random>

#include "support.hpp"

namespace tessera::test {

struct Cube {
    glm::dvec3 corner;
    Pixel color;
    double side = 1;
};

/// Follows each pixel's ray through every cube, with classic shading. Of equals, the later wins.
inline Image trace(const std::vector<Cube>& cubes, const IsoCamera& camera, glm::ivec2 size) {
    Image image{size, std::vector<Pixel>(static_cast<std::size_t>(size.x) * size.y)};
    std::vector<double> heights(image.pixels.size(), -1e99);
    const auto turned = [&](glm::dvec3 p) {
        for (int turn = 0; turn < camera.turns; ++turn) p = {p.y, -p.x, p.z};
        return p;
    };
    for (const auto& [corner, color, side] : cubes) {
        const glm::dvec3 center = turned(corner + side / 2 - camera.target);
        const glm::dvec2 middle =
            glm::dvec2(2 * (center.y - center.x), center.x + center.y - 2 * center.z) * camera.zoom +
            glm::dvec2(size / 2);
        const glm::ivec2 first =
            glm::clamp(glm::floor(middle - 2 * side * camera.zoom), glm::dvec2(0), glm::dvec2(size));
        const glm::ivec2 end = glm::clamp(glm::ceil(middle + 2 * side * camera.zoom), glm::dvec2(0), glm::dvec2(size));
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const glm::dvec2 grid =
                    (glm::dvec2(x, y) + 0.5 - glm::dvec2(size / 2)) / (glm::dvec2(2, 1) * camera.zoom);
                const glm::dvec3 near = center + side / 2 - glm::dvec3(grid.y - grid.x, grid.y + grid.x, 0) / 2.0;
                const double enter = std::min({near.x, near.y, near.z});
                double& height = heights[y * size.x + x];
                if (enter <= std::max({near.x, near.y, near.z}) - side || enter < height - 1e-6) continue;
                height = enter;
                const double shade = enter == near.x ? 0.75 : (enter == near.y ? 1 : 1.25);
                const glm::vec<3, std::uint8_t> lit(
                    glm::min(glm::dvec3(color.r, color.g, color.b) * shade + 0.5, 255.0));
                image.pixels[y * size.x + x] = {lit.r, lit.g, lit.b, 255};
            }
        }
    }
    return image;
}

inline std::vector<Cube> cubes_of(const std::vector<Voxel>& voxels, glm::dvec3 offset = {}) {
    std::vector<Cube> cubes;
    for (const Voxel& voxel : voxels) {
        if (voxel.color.a > 0) cubes.push_back({glm::dvec3(voxel.position) + offset, voxel.color});
    }
    return cubes;
}

inline std::vector<Cube> operator+(std::vector<Cube> first, const std::vector<Cube>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline Transform at(glm::vec3 voxel_position) { return {world_from_voxel(voxel_position)}; }

struct TrixelTest : testing::Test {
    static constexpr glm::ivec2 size{160, 144};

    void use(std::vector<std::string> changes) {
        changes.insert(changes.begin(), {"mode=trixel", "output.transparent=true"});
        unwrap(view.set_settings(settings(changes, "classic")));
    }
    void SetUp() override { use({}); }

    Image draw() { return unwrap(view.render(scene, camera)); }
    int wrong_pixels(const std::vector<Cube>& cubes) {
        const Image expected = trace(cubes, camera, size);
        EXPECT_TRUE(cubes.empty() || std::ranges::any_of(expected.pixels, [](Pixel pixel) { return pixel.a > 0; }))
            << "nothing is in sight";
        return count_different(draw(), expected, 1);
    }
    NodeId add(Node node, const std::vector<Voxel>& voxels) {
        node.voxels = model = unwrap(scene.add_voxel_model(voxels));
        return unwrap(scene.add_node(std::move(node)));
    }
    StageReport report(const std::string& stage) {
        const std::vector<StageReport> all = unwrap(view.report());
        return *std::ranges::find(all, stage, &StageReport::name);
    }
    glm::ivec2 pixel_of(glm::dvec3 point) const {
        return glm::floor(camera.pixels_for(point - camera.target) + glm::dvec2(size / 2));
    }

    /// Voxels of many colours, some coincident, in a cube about the origin.
    std::vector<Voxel> scatter(int count, int side, int steps = 1) {
        std::vector<Voxel> voxels;
        const auto place = [&] {
            const int step = static_cast<int>(random() % (side * steps)) - side * steps / 2;
            return static_cast<float>(step) / static_cast<float>(steps);
        };
        const auto level = [&] { return static_cast<std::uint8_t>(random()); };
        for (int index = 0; index < count; ++index)
            voxels.push_back({{place(), place(), place()}, {level(), level(), level(), 255}});
        return voxels;
    }

    Scene scene;
    VoxelsId model;  // The last one added.
    IsoCamera camera{.zoom = 2};
    View view = make_view(settings(), size);
    std::mt19937 random{7};
};

}  // namespace tessera::test
