// Any content through any pipeline.
#include "modes.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

auto sorted(const std::vector<Voxel>& voxels) {
    std::set<std::tuple<float, float, float, int, int, int, int, int>> all;
    for (const auto& [place, color, glow, joint] : voxels)
        all.emplace(place.x, place.y, place.z, color.r, color.g, color.b, color.a, glow);
    return all;
}

TEST(Conversion, AVoxelModelMeshedAndVoxelisedAgainIsTheSameModel) {
    // A sponge across several chunks. Every third slice is empty, so that no voxel is buried.
    std::vector<Voxel> voxels;
    for (int index = 0; index < 24 * 24 * 24; ++index) {
        const glm::ivec3 cell = glm::ivec3(index, index / 24, index / 576) % 24 - 9;
        const auto level = static_cast<std::uint8_t>(index / 7 * 37);
        if ((cell.z + 9) % 3 == 2 || index * index % 11 == 3) continue;
        voxels.push_back({cell,
                          {level, 200, static_cast<std::uint8_t>(255 - level),
                           static_cast<std::uint8_t>(index % 53 == 0 ? 90 : 255)},
                          static_cast<std::uint8_t>(index % 31 == 0 ? 255 : 0)});
    }
    Scene scene;
    unwrap(scene.add_node({.voxels = unwrap(scene.add_voxel_model(voxels))}));
    EXPECT_EQ(sorted(unwrap(scene.voxelized(1))), sorted(voxels));
}

TEST(Conversion, ABoxBecomesAShellAtTheChosenResolution) {
    Scene scene;
    add_box(scene, {}, {1, 1, 1}, {.color = {1, 0, 0, 1}});
    const std::vector<Voxel> voxels = unwrap(scene.voxelized(10));
    EXPECT_EQ(voxels.size(), 10 * 10 * 10 - 8 * 8 * 8);
    EXPECT_THAT(voxels, testing::Each(testing::Field(&Voxel::color, red)));
    EXPECT_THAT(error_of(scene.voxelized(1e4f)), HasSubstr("scale it down"));
}

TEST(Conversion, ARodThinnerThanAVoxelStaysWhole) {
    Scene scene;
    add_box(scene, {0.2, 10, 0.2}, {0.1, 20, 0.1});
    EXPECT_EQ(unwrap(scene.voxelized(1)).size(), 20);
}

struct Content : EveryMode {
    TextureId two_frames() {
        Image image{{16, 12}, std::vector<Pixel>(192)};
        for (std::size_t index = 0; index < 192; ++index) image.pixels[index] = index % 16 < 8 ? red : blue;
        return unwrap(scene.add_texture({image}));
    }
    static auto count(const Image& image, Pixel color) { return std::ranges::count(image.pixels, color); }
};
INSTANTIATE_TEST_SUITE_P(In, Content, all_modes, mode_name);

TEST_P(Content, MeshesKeepTheirTexturesAndShapesTheirForm) {
    Mesh slab =
        box_mesh({8, 2, 4}, unwrap(scene.add_material({.color_texture = {.texture = two_frames(), .smooth = false}})));
    for (Vertex& vertex : slab.primitives[0].vertices) vertex.uv = {vertex.position.x / 8 + 0.5f, 0.5f};
    unwrap(scene.add_node({.transform = {{0, 1, 5}}, .mesh = unwrap(scene.add_mesh(slab))}));
    unwrap(scene.add_node({.transform = {{4, 3, -6}},
                           .shape = Shape{.kind = Shape::Kind::cylinder, .size = vec3(6), .color = {0, 255, 0, 255}}}));
    const Image image = draw(plain());
    EXPECT_EQ(at(image, {-2, 2, 5}), red);
    EXPECT_EQ(at(image, {2, 2, 5}), blue);
    EXPECT_EQ(at(image, {4, 6, -6}), (Pixel{0, 255, 0, 255}));
    EXPECT_NE(at(image, {1, 6, -9}), (Pixel{0, 255, 0, 255}));  // The corner of its box.
}

TEST_P(Content, TextShowsOverThePicture) {
    unwrap(scene.add_node({.transform = {{2, 0, -3}},
                           .text = Text{.content = "#",
                                        .size = 1,
                                        .color = red,
                                        .horizontal = Text::Align::center,
                                        .vertical = Text::Align::center}}));
    Image image = draw(plain());
    for (Pixel& pixel : image.pixels) pixel.a = pixel == red ? 255 : 0;
    EXPECT_THAT(glm::vec2(covered(image).center()), Near(glm::vec2(pixel_of({2, 0, -3})), 5));
}

TEST_P(Content, ASpritePlaysItsFramesIsLitAndIsHiddenByWhatIsInFront) {
    unwrap(scene.add_node(
        {.transform = {{0.13, 0, 0.31}},
         .sprite = Sprite{.texture = two_frames(), .sheet = {2, 1}, .frames = 2, .fps = 4, .pixel = 0.25f}}));
    const auto shown = count(draw(plain()), red);
    if (is("ortho") || is("trixel")) {
        EXPECT_EQ(shown, 8 * 12 * 4);  // Each of its pixels is exactly two by two.
    }
    EXPECT_NEAR(shown, 8 * 12 * 4, 120);
    EXPECT_EQ(count(draw(plain(), Seconds(0.25)), blue), shown);
    EXPECT_EQ(count(draw(plain({"ambient.above=0.25,1,1"})), srgb({0.25, 0, 0})), shown);
    block({-3, 0, 1}, {5, 2, 2});
    EXPECT_THAT(count(draw(plain()), red), testing::AllOf(testing::Gt(shown / 4), testing::Lt(shown * 3 / 4)));
}

TEST_P(Content, ASpriteShadesTheGroundAndNotItself) {
    const NodeId tree =
        unwrap(scene.add_node({.sprite = Sprite{.texture = two_frames(), .sheet = {2, 1}, .pixel = 0.25f}}));
    const Settings sunny = plain({"sun.color=1,1,1", "ambient.above=0,0,0", "ambient.below=0,0,0", "sun.steps=1",
                                  "sun.azimuth=135", "sun.elevation=35", "output.transparent=true"});
    const Image image = draw(sunny);
    EXPECT_EQ(count(image, red), count(draw(plain()), red));
    unwrap(scene.remove(tree));
    EXPECT_GT(count(image, {0, 0, 0, 255}), count(draw(sunny), {0, 0, 0, 255}) + 100);
}

TEST_P(Content, AParticleIsWhereItsLawSaysWhateverWasDrawnBefore) {
    unwrap(scene.add_node(
        {.sprite = Sprite{.pixel = 1, .pivot = {0.5, 0.5}, .color = red},
         .emitter = Emitter{.count = 1, .lifetime = 4, .velocity = {2, 4, 0}, .acceleration = {0, -2, 0}}}));
    View view = make_view(plain(), size);
    for (const double time : {1.0, 2.0, 7.0}) {
        Image image = unwrap(view.render(scene, camera(), Seconds(time)));
        EXPECT_EQ(image, draw(plain(), Seconds(time)));
        for (Pixel& pixel : image.pixels) pixel.a = pixel == red ? 255 : 0;
        const double age = std::fmod(time, 4);
        EXPECT_THAT(glm::vec2(covered(image).center()),
                    Near(glm::vec2(pixel_of({2 * age, 4 * age - age * age, 0})), 3));
    }
}

TEST_P(Content, GrassFallsOnWhatIsBelowAndFollowsItsSeed) {
    const Emitter field{.count = 40, .area = {20, 30, 20}, .lifetime = 0, .drop = true};
    const NodeId grass = unwrap(scene.add_node({.sprite = Sprite{.pixel = 0.5f, .color = red}, .emitter = field}));
    const Image first = draw(plain());
    EXPECT_GT(count(first, red), 300);
    EXPECT_EQ(draw(plain(), Seconds(5)), first);
    Emitter other = field;
    other.seed = 2;
    unwrap(scene.set_emitter(grass, other));
    EXPECT_NE(draw(plain()), first);
    unwrap(scene.remove(floor));
    unwrap(scene.set_emitter(grass, field));
    EXPECT_EQ(count(draw(plain()), red), 0);
}

TEST(Showpieces, EachDrawsAndHasSomethingThatMoves) {
    for (const char* name : {"demo:valley", "demo:village"}) {
        LoadedScene demo = unwrap(load_scene(name));
        View view = make_view(settings(demo.settings));
        const auto frame = [&](double time) {
            unwrap(demo.scene.pose(demo.scene.animations().at(0).id, Seconds(time)));
            const AnyCamera camera = demo.cameras.empty() ? AnyCamera(IsoFraming().include(demo.scene).camera(0.5))
                                                          : AnyCamera(unwrap(demo.scene.camera(demo.cameras[0].node)));
            return unwrap(view.render(demo.scene, camera, Seconds(time)));
        };
        const Image first = frame(0);
        EXPECT_GT(count_different(first, frame(2)), 100) << name;
        EXPECT_EQ(unwrap(derive_palette({&first, 1}, 64)).size(), 64) << name;
    }
}

}  // namespace
}  // namespace tessera::test
