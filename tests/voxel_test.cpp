#include "trixel_support.hpp"

namespace tessera::test {
namespace {

using glm::dvec3;
using Voxels = TrixelTest;

TEST(Iso, TheProjectionHasThePublishedAxesAndAnInverse) {
    EXPECT_EQ(iso_project({1, 0, 0}), glm::dvec2(-1, -1));
    EXPECT_EQ(iso_project({0, 1, 0}), glm::dvec2(1, -1));
    EXPECT_EQ(iso_project({0, 0, 1}), glm::dvec2(0, 2));
    const dvec3 point(3, -7, 11.5);
    EXPECT_THAT(iso_unproject(iso_project(point), iso_distance(point)), Near(point, 1e-12));
    EXPECT_EQ(iso_project(iso_depth_shift(point, 2)), iso_project(point));
    EXPECT_EQ(iso_distance(iso_depth_shift(point, 2)), -13.5);
    EXPECT_EQ(world_from_voxel(dvec3(1, 2, 3)), dvec3(2, 3, 1));
}

TEST(Iso, TheControlDragsTheSceneAndZoomsAtThePointer) {
    const IsoCamera start{{5, 6, 7}, 1, 4};
    const PanZoomControl control{{200, 100}};
    const IsoCamera dragged = control.apply(start, {.held = {Key::mouse_middle}, .motion = {9, -3}});
    EXPECT_THAT(dragged.pixels_for(start.target - dragged.target), Near(glm::dvec2(9, -3), 1e-9));
    const IsoCamera zoomed = control.apply(start, {.wheel = 2, .pointer = {130, 40}});
    EXPECT_EQ(zoomed.zoom, 8);
    EXPECT_THAT(zoomed.target + zoomed.step_for({30, -10}), Near(start.target + start.step_for({30, -10}), 1e-9));
    EXPECT_EQ(control.apply(start, {.wheel = -99}).zoom, 0.125);
    EXPECT_EQ(control.apply(start, {.pressed = {Key::a, Key::a}}).turns, 3);
}

TEST_F(Voxels, OneIsThePublishedHexagon) {
    add({}, {{.color = {100, 100, 100, 255}}});
    const Image image = draw();
    std::string shown;
    for (int index = 0; index < 64; ++index) {
        const int level = image.at(76 + index % 8, 68 + index / 8).r;
        shown += std::map<int, char>{{0, '.'}, {125, 'T'}, {75, 'L'}, {100, 'R'}}[level];
    }
    EXPECT_EQ(shown,
              "...TT..."
              ".TTTTTT."
              "LTTTTTTR"
              "LLLTTRRR"
              "LLLLRRRR"
              "LLLLRRRR"
              ".LLLRRR."
              "...LR...");
}

TEST_F(Voxels, AreExactAtEveryYawAndZoom) {
    const auto voxels = scatter(90000, 36);  // Dense enough to bury some, across several chunks.
    add({}, voxels);
    for (camera.turns = 0; camera.turns < 4; ++camera.turns) {
        for (const double zoom : {1, 3, 64}) {
            camera.zoom = zoom;
            EXPECT_EQ(wrong_pixels(cubes_of(voxels)), 0) << camera.turns << " " << zoom;
        }
    }
}

TEST_F(Voxels, CollapseIntoLargerCubesWhenZoomedOut) {
    for (const int side : {2, 4, 8}) {
        scene = {};
        const auto blocks = scatter(40, 12);
        std::vector<Voxel> voxels;
        std::vector<Cube> cubes;
        for (const Voxel& block : blocks) {
            cubes.push_back({block.position * static_cast<float>(side), block.color, static_cast<double>(side)});
            for (int k = 0; k < side * side * side; ++k) {
                voxels.push_back(
                    {glm::vec3(cubes.back().corner) + glm::vec3(k % side, k / side % side, k / side / side),
                     block.color});
            }
        }
        add({}, voxels);
        camera.zoom = 1.0 / side;
        EXPECT_EQ(wrong_pixels(cubes), 0) << side;
    }
}

TEST_F(Voxels, ThatCoincideGiveTheLaterOneInEveryFrame) {
    // The far voxel makes the depths too wide to share a word with a voxel's number.
    for (const float far : {0.0f, -300000.0f}) {
        scene = {};
        use({"trixel.subdivision=none"});
        std::vector<Cube> cubes;
        for (int node = 0; node < 3; ++node) {
            auto voxels = scatter(3000, 8);
            cubes = cubes + cubes_of(voxels);
            for (Voxel& voxel : voxels) voxel.position += node == 1 ? 0.25f : 0.0f;
            add({}, voxels);
        }
        const std::vector<Voxel> distant{{glm::vec3(far + 9, far, far)}};
        add({}, distant);
        ASSERT_EQ(wrong_pixels(cubes + cubes_of(distant)), 0);
        const Image first = draw();
        for (int frame = 0; frame < 100; ++frame) {
            camera.target = iso_depth_shift(camera.target, 1);  // The same picture, drawn anew.
            ASSERT_EQ(draw(), first);
            ASSERT_GT(report("voxel_depth").passes, 0);
        }
    }
}

TEST_F(Voxels, LookTheSameAMillionFromTheOrigin) {
    const NodeId node = add({.shape = Shape{Shape::Kind::sphere}}, scatter(300, 14, 2));
    camera.target = {0.3, 0.1, 0};
    const Image near = draw();
    unwrap(scene.set_transform(node, at({1e6, -1e6, 1e6})));
    camera.target += dvec3(1e6, -1e6, 1e6);
    EXPECT_EQ(draw(), near);
}

TEST_F(Voxels, FollowEveryEditAndUploadOnlyWhatChanged) {
    auto voxels = scatter(30000, 40);
    const NodeId node = add({}, voxels);
    camera.zoom = 1;
    draw();
    const std::size_t everything = report("voxel_depth").uploaded_bytes;
    unwrap(scene.set_transform(node, at({1, 0, 0})));
    EXPECT_EQ(wrong_pixels(cubes_of(voxels, {1, 0, 0})), 0);
    EXPECT_EQ(report("voxel_depth").uploaded_bytes, 0);
    unwrap(scene.set_transform(node, {}));
    unwrap(scene.recolor_voxels(model, 5, std::array{voxels[5].color = {1, 2, 3, 255}}));
    draw();
    EXPECT_THAT(report("voxel_depth").uploaded_bytes, testing::AllOf(testing::Gt(0), testing::Lt(everything / 8)));

    for (std::uint32_t round = 0; round < 4; ++round) {
        const auto fresh = scatter(2000, 44);
        for (std::uint32_t k = 0; k < 2000; ++k)
            unwrap(scene.move_voxels(model, k, std::array{voxels[k].position = fresh[k].position}));
        unwrap(scene.remove_voxels(model, 3000 + round * 6000, 6000));
        for (Voxel& voxel : std::span(voxels).subspan(3000 + round * 6000, 6000)) voxel.color.a = 0;
        const auto added = scatter(50, 60);
        EXPECT_EQ(unwrap(scene.add_voxels(model, added)), voxels.size());
        voxels.insert(voxels.end(), added.begin(), added.end());
        EXPECT_EQ(wrong_pixels(cubes_of(voxels)), 0) << round;
    }
    EXPECT_EQ(scene.voxel_count(), cubes_of(voxels).size());
    EXPECT_THAT(error_of(scene.remove_voxels(model, 2999, 2)), HasSubstr("no voxel 3000"));
    EXPECT_THAT(error_of(scene.add_voxels(model, {{{NAN, 0, 0}}})), HasSubstr("cannot be at"));
    unwrap(scene.remove(node));
    EXPECT_EQ(wrong_pixels({}), 0);
}

TEST_F(Voxels, AreUncoveredAcrossChunksAndFoundAfterMovingIntoSight) {
    std::vector<Voxel> voxels{{{-1, 0, 0}, {200, 0, 0, 255}}, {{0, 0, 0}}, {{-1, 1, 0}}, {{-1, 0, 1}}, {{900.5, 0, 0}}};
    add({}, voxels);
    draw();
    unwrap(scene.remove_voxels(model, 1));
    voxels[1].color.a = 0;
    unwrap(scene.move_voxels(model, 4, std::array{voxels[4].position = {4.5, 0, 0}}));
    EXPECT_EQ(wrong_pixels(cubes_of(voxels)), 0);
}

TEST_F(Voxels, OffTheGridHaveTrueBoundsHoweverManyMoveAtOnce) {
    std::vector<Voxel> voxels(2500, {glm::vec3(0.5)});
    add({}, voxels);
    const auto move = [&](std::uint32_t first, std::size_t count, float to) {
        unwrap(scene.move_voxels(model, first, std::vector(count, glm::vec3(to))));
    };
    const auto extent = [&] { return glm::vec2(scene.bounds().min.y, scene.bounds().max.y); };
    EXPECT_EQ(extent(), glm::vec2(0.5, 1.5));
    move(0, 2500, 7.5);
    EXPECT_EQ(extent(), glm::vec2(7.5, 8.5));
    move(1024, 1024, 20.5);
    move(1500, 1, -3.5);
    EXPECT_EQ(extent(), glm::vec2(-3.5, 21.5));
    move(1000, 1100, 9);  // Onto the grid, and so out of their chunks.
    EXPECT_EQ(extent(), glm::vec2(7.5, 10));
    move(0, 2500, 2.5);
    EXPECT_EQ(extent(), glm::vec2(2.5, 3.5));
    EXPECT_EQ(scene.voxel_count(), 2500);
}

TEST_F(Voxels, RoundAsEachSubdivisionModeSays) {
    camera = {{0.25, 0, 0}, 0, 4};
    auto voxels = scatter(60, 10, 32);
    for (Voxel& voxel : voxels) voxel.position += 0.01f;
    add({}, voxels);
    for (const auto& [mode, steps] : {std::pair("none", 1.0), std::pair("position", 2.0), std::pair("full", 8.0)}) {
        use({"trixel.divisions=2", std::string("trixel.subdivision=") + mode});
        auto cubes = cubes_of(voxels);
        for (Cube& cube : cubes) cube.corner = glm::round(cube.corner * steps) / steps;
        EXPECT_EQ(wrong_pixels(cubes), 0) << mode;
    }
}

TEST_F(Voxels, OnAndOffTheGridHideEachOtherInOrder) {
    std::vector<Cube> cubes;
    for (const float shift : {0.0f, 0.5f, 0.0f, -0.5f}) {
        const auto voxels = scatter(200, 10);
        add({.transform = at({shift, 0, 0})}, voxels);
        cubes = cubes + cubes_of(voxels, {shift, 0, 0});
    }
    EXPECT_EQ(wrong_pixels(cubes), 0);
}

TEST_F(Voxels, AtRestAreNeverShiftedOrCroppedBySubdivision) {
    add({}, scatter(9000, 40));
    add({}, {{{500.5, 0, 0}}});  // Out of sight, but it makes the canvas subdivide.
    camera = {{0.37, 0.11, 0}, 0, 3};
    const Image expected = draw();
    for (const char* mode : {"trixel.subdivision=none", "trixel.subdivision=position", "trixel.subdivision=full"}) {
        for (const char* divisions : {"trixel.divisions=2", "trixel.divisions=5", "trixel.divisions=16"}) {
            use({mode, divisions});
            EXPECT_EQ(draw(), expected) << mode << " " << divisions;
        }
    }
}

TEST_F(Voxels, PanBySingleOutputPixelsAtAnyScale) {
    add({}, scatter(9000, 40));
    for (const int scale : {1, 3}) {
        use({fmt::format("trixel.scale={}", scale)});
        camera.target = {};
        const Image first = draw();
        for (int shift = 1; shift < 8; ++shift) {
            camera.target = camera.step_for(glm::dvec2(shift, shift / 2) / static_cast<double>(scale));
            const Image moved = draw();
            for (int index = 0; index < 150 * 138; ++index)
                ASSERT_EQ(moved.at(index % 150, index / 150), first.at(index % 150 + shift, index / 150 + shift / 2));
        }
    }
}

TEST_F(Voxels, TurnWithTheirJoints) {
    std::vector<Voxel> voxels = scatter(200, 8);
    std::vector<Cube> cubes;
    for (std::size_t index = 0; index < voxels.size(); ++index) {
        const dvec3 p = voxels[index].position;
        voxels[index].joint = index >= 100 ? 1 : 0;
        cubes.push_back({index >= 100 ? dvec3(-p.y - 1 + 9, p.x, p.z) : p, voxels[index].color});
    }
    const NodeId root = unwrap(scene.add_node({}));
    const NodeId arm = unwrap(scene.add_node(
        {.parent = root,
         .transform = {world_from_voxel(glm::vec3(9, 0, 0)), camera_rotation(glm::half_pi<float>(), 0)}}));
    unwrap(scene.set_skin(add({}, voxels), {{root, arm}, {glm::mat4(1), glm::mat4(1)}}));
    EXPECT_EQ(wrong_pixels(cubes), 0);
}

TEST_F(Voxels, AreResampledWithoutHolesWhenTiltedOrScaled) {
    std::vector<Voxel> voxels;
    const auto color_of = [](glm::ivec3 cell) {
        return Pixel{static_cast<std::uint8_t>(40 * cell.x), static_cast<std::uint8_t>(40 * cell.y),
                     static_cast<std::uint8_t>(40 * cell.z), 255};
    };
    for (int k = 0; k < 125; ++k) voxels.push_back({{k % 5, k / 5 % 5, k / 25}, color_of({k % 5, k / 5 % 5, k / 25})});
    const glm::quat tilt = camera_rotation(0.6f, 0.35f);
    add({.transform = {{}, tilt, glm::vec3(1.7f)}}, voxels);
    std::vector<Cube> cubes;
    for (int k = 0; k < 32 * 32 * 32; ++k) {
        const glm::vec3 cell(k % 32 - 16, k / 32 % 32 - 16, k / 1024 - 16);
        const glm::ivec3 source = glm::floor(
            voxel_from_world(glm::inverse(tilt) * world_from_voxel(cell + glm::vec3(0.503, 0.507, 0.511))) / 1.7f);
        if (source == glm::clamp(source, 0, 4)) cubes.push_back({cell, color_of(source)});
    }
    EXPECT_EQ(wrong_pixels(cubes), 0);
}

TEST_F(Voxels, GlowOnlyOutsideTheClassicLook) {
    add({}, {{.color = {100, 100, 100, 255}, .glow = 255}});
    EXPECT_EQ(draw().at(78, 73).r, 75);
    use({"trixel.glow=true"});
    EXPECT_EQ(draw().at(78, 73).r, 125);
}

TEST_F(Voxels, ArePickedFromTheFrameOnScreen) {
    constexpr std::uint64_t entity = 0xfedc'ba98'7654'3210;
    const NodeId node = add({.transform = at({1, 0, 0}), .entity = entity}, {{{5, 5, 0}}, {{-2, 0, 1}}});
    const NodeId shape = unwrap(scene.add_node({.transform = at({0, 0, -4}), .shape = Shape{.size = {2, 2, 2}}}));
    camera.zoom = 6;
    for (camera.turns = 0; camera.turns < 4; ++camera.turns) {
        unwrap(scene.set_visible(node, true));
        draw();
        unwrap(scene.set_visible(node, false));
        for (int axis = 0; axis < 3; ++axis) {
            const dvec3 normal = camera.unturned(glm::dmat3(1)[axis]);
            const dvec3 point = dvec3(-0.5, 0.5, 1.5) + normal / 2.0;
            const Pick pick = unwrap(view.pick(pixel_of(point))).value();
            EXPECT_EQ(std::tuple(pick.node, pick.entity, pick.voxel, pick.face),
                      std::tuple(node, entity, std::optional(1U), glm::ivec3(normal)));
            EXPECT_THAT(pick.point, Near(point, 0.3));
        }
        EXPECT_EQ(unwrap(view.pick(pixel_of({0, 0, -3}))).value().node, shape);
        EXPECT_FALSE(unwrap(view.pick({0, 0})));
        EXPECT_FALSE(unwrap(view.pick({-5, 9999})));
    }
}

TEST_F(Voxels, NeedOnlyFourStagesInTheRightOrder) {
    const auto voxels = scatter(200, 10);
    add({.shape = Shape{}}, voxels);
    unwrap(view.set_stages({{"voxel_depth"}, {"voxel_color"}, {"triangles"}, {"upscale"}}));
    EXPECT_EQ(wrong_pixels(cubes_of(voxels)), 0);
    EXPECT_THAT(error_of(view.set_stages({{"voxel_color"}, {"voxel_depth"}})),
                HasSubstr("\"canvas.anchors\", which no earlier stage writes"));
    EXPECT_THAT(error_of(view.set_stages({{"voxel_depth"}, {"voxel_color"}, {"triangles"}, {"shapes"}, {"upscale"}})),
                HasSubstr("\"canvas.layers\""));
    EXPECT_THAT(error_of(view.render(scene, Camera())), HasSubstr("IsoCamera"));
    EXPECT_THAT(error_of(view.render(scene, IsoCamera{.zoom = 1.5})), HasSubstr("zoom"));
}

}  // namespace
}  // namespace tessera::test
