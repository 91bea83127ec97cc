#include "trixel_support.hpp"

namespace tessera::test {
namespace {

using Canvases = TrixelTest;

TEST_F(Canvases, NestedOnesGiveTheSamePictureAsOne) {
    std::vector<Cube> cubes;
    NodeId parent;
    for (int depth = 0; depth < 4; ++depth) {
        const auto voxels = scatter(150, 10);
        parent = add({.parent = parent,
                      .transform = at({1.5, -1, 0.5}),
                      .canvas = depth > 0 ? std::optional(Canvas{}) : std::nullopt},
                     voxels);
        cubes = cubes + cubes_of(voxels, glm::dvec3(1.5, -1, 0.5) * (depth + 1.0));
    }
    for (camera.turns = 0; camera.turns < 4; ++camera.turns) EXPECT_EQ(wrong_pixels(cubes), 0) << camera.turns;
}

TEST_F(Canvases, OddOffsetsKeepEachTrianglesDirectionAndItsId) {
    const std::vector<Voxel> voxels{{{0, 0, 0}, {200, 90, 10, 255}}, {{3, 0, 1}, {9, 90, 200, 255}}};
    const NodeId child = add({.entity = 42}, voxels);
    for (const double zoom : {1, 2, 3}) {
        for (const glm::ivec2 offset : {glm::ivec2(1, 0), glm::ivec2(0, -3), glm::ivec2(-2, 4)}) {
            camera.zoom = zoom;
            unwrap(scene.set_canvas(child, Canvas{offset}));
            const glm::dvec3 shift = iso_unproject(offset, 0);
            EXPECT_EQ(wrong_pixels(cubes_of(voxels, shift)), 0);
            const Pick pick = unwrap(view.pick(pixel_of(shift + glm::dvec3(3.5, 0.5, 2)))).value();
            EXPECT_EQ(std::tuple(pick.entity, pick.voxel, pick.face),
                      std::tuple(42U, std::optional(1U), glm::ivec3(0, 0, 1)));
        }
    }
}

TEST_F(Canvases, DistanceDecidesAndAChildWinsTies) {
    const auto own = scatter(300, 8);
    const auto childs = scatter(300, 8);
    const NodeId child = add({}, childs);
    add({}, own);
    for (const int steps : {0, 2, -1}) {
        unwrap(scene.set_canvas(child, Canvas{.distance = 3 * steps}));
        EXPECT_EQ(wrong_pixels(cubes_of(own) + cubes_of(childs, glm::dvec3(-steps))), 0) << steps;
    }
}

TEST_F(Canvases, AnUnchangedChildIsNotRedrawn) {
    auto voxels = scatter(100, 8);
    const NodeId child = add({.canvas = Canvas{}}, voxels);
    draw();
    EXPECT_EQ(report("voxel_depth").passes, 1);
    unwrap(scene.set_transform(child, at({3, 0, 1})));
    camera.target = {1, 2, 0};
    EXPECT_EQ(wrong_pixels(cubes_of(voxels, {3, 0, 1})), 0);
    EXPECT_EQ(report("voxel_depth").passes, 0);
    EXPECT_EQ(report("composite").passes, 1);
    draw();
    EXPECT_EQ(report("composite").passes, 0);

    unwrap(scene.move_voxels(model, 0, std::array{voxels[0].position = {7, 7, 7}}));
    EXPECT_EQ(wrong_pixels(cubes_of(voxels, {3, 0, 1})), 0);
    EXPECT_EQ(report("voxel_depth").passes, 1);
}

TEST_F(Canvases, AChildLargerThanThePictureIsCutToIt) {
    const auto voxels = scatter(3000, 30);
    add({.canvas = Canvas{}}, voxels);
    unwrap(scene.add_voxels(model, {{{90000, 0, 0}}}));
    camera.zoom = 8;
    for (const double x : {0, 3}) {
        camera.target.x = x;
        EXPECT_EQ(wrong_pixels(cubes_of(voxels)), 0);
    }
}

}  // namespace
}  // namespace tessera::test
