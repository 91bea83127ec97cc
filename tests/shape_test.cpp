#include "trixel_support.hpp"

namespace tessera::test {
namespace {

using glm::dvec3;
using Kind = Shape::Kind;
using Solid = std::function<bool(dvec3)>;

constexpr Pixel clay{180, 120, 60, 255};

/// The cubes whose centres are in the solid, on a grid with a corner at the origin.
std::vector<Cube> sampled(const Solid& solid, double side = 0.5, Pixel color = clay) {
    std::vector<Cube> cubes;
    const int count = static_cast<int>(32 / side);
    for (int k = 0; k < count * count * count; ++k) {
        const dvec3 corner = dvec3(k % count, k / count % count, k / count / count) * side - 16.0;
        if (solid(corner + side / 2)) cubes.push_back({corner, color, side});
    }
    return cubes;
}

bool in_box(dvec3 p, dvec3 half) { return glm::all(glm::lessThanEqual(glm::abs(p), half)); }
bool in_ramp(dvec3 p) { return in_box(p, {6, 4, 3}) && p.z / 3 <= -p.x / 6; }
bool in_wing(dvec3 p) {
    const double span = (p.y + 8) / 16;
    return in_box(p, {4, 8, 99}) && p.x <= 4 * (1 - span) && std::abs(p.z - 4 * span * span) <= 1;
}
bool in_ball(dvec3 p) { return glm::length(p) <= 8; }

struct Shapes : TrixelTest {
    NodeId show(Shape shape) {
        scene = {};
        shape.color = clay;
        return unwrap(scene.add_node({.name = "exhibit", .shape = shape}));
    }
};

TEST_F(Shapes, EachKindIsItsSolid) {
    const std::vector<std::pair<Shape, Solid>> kinds{
        {{Kind::box, {5, 8, 3}},
         [](dvec3 p) {
             return in_box(p, {2.5, 4, 1.5});
         }},
        {{Kind::sphere, {16, 1, 1}}, in_ball},
        {{Kind::cylinder, {10, 1, 14}}, [](dvec3 p) { return std::hypot(p.x, p.y) <= 5 && std::abs(p.z) <= 7; }},
        {{Kind::ellipsoid, {18, 6, 10}}, [](dvec3 p) { return glm::length(p / dvec3(9, 3, 5)) <= 1; }},
        {{.kind = Kind::wing, .size = {8, 16, 2}, .bend = 4}, in_wing},
        {{Kind::prism, {12, 8, 6}}, in_ramp},
        {{.kind = Kind::tapered_box, .size = {12, 8, 10}, .taper = 0.25f},
         [](dvec3 p) { return in_box(p, dvec3(glm::dvec2(6, 4) * (1 - 0.75 * (p.z + 5) / 10), 5)); }},
        {{.kind = Kind::custom,
          .size = {12, 20, 20},
          .glsl = "float distance_to_shape(vec3 p) { return (abs(p.x) + abs(p.y) + abs(p.z) - 9.0) * 0.57; }"},
         [](dvec3 p) { return std::abs(p.x) <= 6 && std::abs(p.x) + std::abs(p.y) + std::abs(p.z) <= 9; }}};
    for (const auto& [shape, solid] : kinds) {
        show(shape);
        const auto cubes = sampled(solid);
        for (const int turns : {0, 3}) {
            camera.turns = turns;
            EXPECT_EQ(wrong_pixels(cubes), 0) << static_cast<int>(shape.kind) << " " << turns;
        }
    }
}

TEST_F(Shapes, ACustomShapesMistakeIsReportedWithItsLine) {
    show({.kind = Kind::custom,
          .glsl = "float distance_to_shape(vec3 p) {\r\n  float d = length(p);\r\n  return d - radius;\r\n}"});
    EXPECT_THAT(error_of(view.render(scene, camera)),
                testing::AllOf(HasSubstr("exhibit"), HasSubstr("shape:3"), HasSubstr("radius")));
    show({.kind = Kind::custom});
    EXPECT_THAT(error_of(view.render(scene, camera)), HasSubstr("exhibit"));
}

TEST_F(Shapes, HollowLeavesAShell) {
    show({.kind = Kind::sphere, .size = {16, 16, 16}, .cutaway = 0.5f, .hollow = true});
    EXPECT_EQ(wrong_pixels(sampled([](dvec3 p) { return in_ball(p) && glm::length(p) >= 7 && p.z <= 0; })), 0);
}

TEST_F(Shapes, MirrorsReflectAndInvisibleOnesVanish) {
    show({.kind = Kind::prism, .size = {12, 8, 6}, .mirror_x = true});
    EXPECT_EQ(wrong_pixels(sampled([](dvec3 p) { return in_ramp({-p.x, p.y, p.z}); })), 0);
    const NodeId node = show({.kind = Kind::wing, .size = {8, 16, 2}, .bend = 4, .mirror_y = true});
    EXPECT_EQ(wrong_pixels(sampled([](dvec3 p) { return in_wing({p.x, -p.y, p.z}); })), 0);
    unwrap(scene.set_shape(node, Shape{.visible = false}));
    EXPECT_EQ(wrong_pixels({}), 0);
}

TEST_F(Shapes, TheCheckerboardHasSquaresOfOneVoxel) {
    show({.checkerboard = true});
    auto cubes = sampled([](dvec3 p) { return in_box(p, dvec3(4)); }, 1);
    for (Cube& cube : cubes) {
        if (static_cast<int>(iso_distance(cube.corner)) % 2 != 0) cube.color = {99, 66, 33, 255};
    }
    EXPECT_EQ(wrong_pixels(cubes), 0);
}

TEST_F(Shapes, DepthColourRunsFromRedThroughGreenToBlue) {
    show({.depth_color = true});
    auto cubes = sampled([](dvec3 p) { return in_box(p, dvec3(4)); });
    for (Cube& cube : cubes) {
        const double hue = 4 * std::min((12 + iso_distance(cube.corner + 0.25)) / 16, 1.0);  // In sixths of a turn.
        const auto channel = [](double value) {
            return static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0, 1.0)));
        };
        cube.color = {channel(2 - hue), channel(std::min(hue, 4 - hue)), channel(hue - 2), 255};
    }
    EXPECT_EQ(wrong_pixels(cubes), 0);
}

TEST_F(Shapes, AndVoxelsHideEachOtherAndXrayTintsWhatHidesAShape) {
    const NodeId ball = show({Kind::sphere, {16, 16, 16}});
    const auto voxels = scatter(500, 18);
    add({}, voxels);
    const auto shape = sampled(in_ball);
    EXPECT_EQ(wrong_pixels(cubes_of(voxels) + shape), 0);

    Image expected = trace(cubes_of(voxels) + shape, camera, size);
    const Image alone = trace(shape, camera, size);
    for (std::size_t index = 0; index < alone.pixels.size(); ++index) {
        const Pixel behind = alone.pixels[index];
        Pixel& front = expected.pixels[index];
        const auto mixed = [](int a, int b) { return static_cast<std::uint8_t>((3 * a + b + 2) / 4); };
        if (behind.a > 0) front = {mixed(front.r, behind.r), mixed(front.g, behind.g), mixed(front.b, behind.b), 255};
    }
    unwrap(scene.set_shape(ball, Shape{.kind = Kind::sphere, .size = {16, 16, 16}, .color = clay, .xray = true}));
    EXPECT_EQ(count_different(draw(), expected, 2), 0);
}

TEST_F(Shapes, FollowAChainOfJoints) {
    const glm::quat shoulder = camera_rotation(0.5f, 0.2f);
    const glm::quat elbow = camera_rotation(-0.1f, 0.7f);
    const NodeId upper = unwrap(scene.add_node({.transform = {{1, 0, 2}, shoulder}}));
    const NodeId lower =
        unwrap(scene.add_node({.parent = upper, .transform = {glm::inverse(shoulder) * glm::vec3(2, 3, -1), elbow}}));
    unwrap(scene.add_node({.parent = lower, .shape = Shape{Kind::prism, {12, 8, 6}, clay}}));
    const auto cubes = sampled([&](dvec3 p) {
        return in_ramp(
            voxel_from_world(glm::inverse(shoulder * elbow) * (glm::vec3(world_from_voxel(p)) - glm::vec3(3, 3, 1))));
    });
    EXPECT_LE(wrong_pixels(cubes), 24);  // Two cells may lie within rounding of the surface.
}

TEST_F(Shapes, AreSampledFinelyOnlyWithFullSubdivision) {
    unwrap(scene.set_transform(show({Kind::sphere, {16, 16, 16}}), at({0.4, 0, 0})));
    for (const auto& [mode, side, shift] :
         {std::tuple("none", 1.0, 0.0), std::tuple("position", 1.0, 0.5), std::tuple("full", 0.25, 0.5)}) {
        use({"trixel.divisions=2", std::string("trixel.subdivision=") + mode});
        auto cubes = sampled(in_ball, side);
        for (Cube& cube : cubes) cube.corner.x += shift;
        EXPECT_EQ(wrong_pixels(cubes), 0) << mode;
    }
}

TEST_F(Shapes, EachLevelOfDetailHalvesTheSampling) {
    show({Kind::sphere, {16, 16, 16}});
    for (int level = 0; level < 5; ++level) {
        const double side = std::ldexp(0.25, level);
        const auto cubes = sampled(in_ball, side);
        use({});
        camera.zoom = 1 / side;
        EXPECT_EQ(level_of_detail(camera.zoom), level);
        EXPECT_EQ(wrong_pixels(cubes), 0) << level;
        use({fmt::format("trixel.coarsen={}", level)});
        camera.zoom = 4;
        EXPECT_EQ(wrong_pixels(cubes), 0) << level;
    }
}

TEST_F(Shapes, AreDrawnOnlyInTheirBandOfLevels) {
    show({.finest_level = 1, .coarsest_level = 3});
    for (const double zoom : {4.0, 2.0, 1.0, 0.5, 0.25}) {
        camera.zoom = zoom;
        const bool in_band = zoom < 4 && zoom > 0.25;
        EXPECT_EQ(draw().at(80, 72).a, in_band ? 255 : 0) << zoom;
        EXPECT_EQ(report("shapes").passes, in_band ? 1 : 0);
    }
}

}  // namespace
}  // namespace tessera::test
