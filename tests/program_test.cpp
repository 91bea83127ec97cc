#include "program.hpp"

namespace tessera::test {
namespace {

TEST_F(Program, RunsGiveTheSameBytesHoweverTheFramesAreSharedOut) {
    write_walk();
    render("walk.glb -o all/%04d.png");
    // The later shards start in a fade.
    ASSERT_EQ(run("render walk.glb " + std::string(small) + " -o parts/%04d.png --frames {} ::: 0:4 4:9 9:11 11:15",
                  "parallel --will-cite"),
              0)
        << err;
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path / "all"), {}), 15);
    for (const auto& entry : fs::directory_iterator(folder.path / "all")) {
        const fs::path& file = entry.path();
        EXPECT_TRUE(read_text(file) == read_text(folder.path / "parts" / file.filename())) << file;
    }
    EXPECT_NE(image("all/0000.png"), image("all/0009.png"));
}

TEST_F(Program, APaletteIsAFileANameOrANumberOfColoursThatHoldsForEveryFrame) {
    write_walk();
    const auto colors = [&](const std::string& file) { return unwrap(load_palette(folder.path / file)); };
    folder.write("two tones.hex", "102030\r\nf0e0d0\r\n");
    render("walk.glb --palette 'two tones.hex' --mode ortho --view Isometric -o file.png");
    EXPECT_THAT(colors("file.png"), testing::IsSubsetOf(colors("two tones.hex")));
    render("walk.glb --palette moss4 -o name.png");
    EXPECT_THAT(colors("name.png"), testing::IsSubsetOf(unwrap(built_in_palette("moss4"))));
    render("walk.glb --palette 5 -o all/%d.png");
    render("walk.glb --palette 5 -o one/%d.png --frames 12:13");
    EXPECT_EQ(colors("all/12.png").size(), 5);
    EXPECT_EQ(image("all/12.png"), image("one/12.png"));
    EXPECT_EQ(run("render walk.glb --palette absent.gpl -o no.png"), 1);
    EXPECT_EQ(run("render walk.glb --palette absent -o no.png"), 2);
}

TEST_F(Program, ASwapRepaintsTheModel) {
    write_walk();
    render("walk.glb --look unlit --swap FFFFFF=#3050c0 --yaw 0 -o team.png");
    EXPECT_EQ(image("team.png").at(80, 45), (Pixel{0x30, 0x50, 0xc0, 255}));
    EXPECT_EQ(run("render walk.glb --swap white=blue -o no.png"), 2);
}

TEST_F(Program, ASavedLookDrawsWhatItsSettingsDid) {
    ASSERT_EQ(run("settings --look retro --set sun.azimuth=70 -o 'my look.toml'"), 0) << err;
    render("demo:trixels --look retro --set sun.azimuth=70 -o set.png");
    render("demo:trixels --look 'my look.toml' -o saved.png");
    EXPECT_EQ(image("set.png"), image("saved.png"));
}

TEST_F(Program, AMeshInAnyUnitsGetsTheVoxelsThatAreAskedFor) {
    folder.write("cube.toml", "version = 1\n[[node]]\nbox = {size = 0.01}\n");
    ASSERT_EQ(run("render cube.toml --mode trixel --voxels 20 --transparent -o cube.png"), 0) << err;
    EXPECT_THAT(2.0f * glm::vec2(covered(image("cube.png")).half_size()), Near(glm::vec2(79), 1.5f));
}

TEST_F(Program, OneBadInputDoesNotStopTheRest) {
    write_walk();
    EXPECT_EQ(run("render gone.glb walk.glb demo:boxes --size 64x48 -o 'my out/{name}.PNG'"), 1);
    EXPECT_THAT(err, HasSubstr("gone.glb: No such file"));
    EXPECT_EQ(image("my out/walk.PNG").size, glm::ivec2(64, 48));
    EXPECT_TRUE(fs::exists(folder.path / "my out/boxes.PNG"));
}

TEST_F(Program, HidesNodesByPattern) {
    render("demo:boxes --transparent -o all.png");
    render("demo:boxes --transparent --hide 'gr*d' -o some.png");
    EXPECT_EQ(image("all.png").at(150, 89).a, 255);
    EXPECT_EQ(image("some.png").at(150, 89).a, 0);
}

TEST_F(Program, ATrixelStillFitsItsModelAndAZoomFitsItsSize) {
    ASSERT_EQ(run("render demo:trixels --validate --transparent -o one.png"), 0) << err;
    ASSERT_EQ(run("render demo:trixels --validate --transparent --size 1200x700 -o two.png"), 0) << err;
    const auto covered_width = [](const Image& image) {
        Bounds covered;
        for (int index = 0; index < std::ssize(image.pixels); ++index) {
            // The bottom half is the floor alone.
            if (image.pixels[index].a > 0 && index > std::ssize(image.pixels) / 2)
                covered.include(glm::vec3(index % image.size.x));
        }
        return covered.max.x - covered.min.x + 1;
    };
    const Image fitted = image("one.png");
    EXPECT_EQ(covered_width(fitted), fitted.size.x - 8);
    EXPECT_EQ(covered_width(image("two.png")), 2 * covered_width(fitted));
}

TEST_F(Program, TheSwarmMovesAsSpecified) {
    LoadedScene swarm = unwrap(load_scene("demo:swarm"));
    unwrap(swarm.script(swarm.scene, Seconds(0.7)));
    EXPECT_EQ(swarm.scene.voxel_count(), 262144);
    const Voxel last = unwrap(swarm.scene.voxel(unwrap(swarm.scene.node(swarm.scene.nodes()[0])).voxels, 262143));
    EXPECT_THAT(last.position, Near(62.0 + glm::dvec3(1.5, 1.5, 3) * std::sin(1.4 + 262143), 1e-4));
    EXPECT_EQ(run("bench demo:swarm --validate --frames 0:2 --size 300x200"), 0) << err;
}

TEST_F(Program, WrongUsageIsStatusTwo) {
    for (const char* arguments :
         {"", "paint", "render demo:boxes", "render demo:boxes -o a.bmp", "render demo:boxes -o a.png --size 9",
          "render demo:boxes -o a.png --frames 0:2", "render a.glb b.glb -o a.png", "bench demo:boxes --fps 0",
          "view --set sun.orbt=1", "view --look noir", "view --mode cubist", "view demo:trixels --yaw 10",
          "view demo:trixels --zoom 1.5", "view --zoom 2"}) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_EQ(out, "");
        EXPECT_NE(err, "");
    }
}

TEST_F(Program, FaultsInTheInputOrEnvironmentAreStatusOneAndSayWhy) {
    write_walk();
    const std::vector<std::array<const char*, 3>> faults{
        {"render walk.glb -o a.png --animation run", "", "it has idle, walk"},
        {"render walk.glb -o a.png --camera top", "", "it has path"},
        {"render walk.glb -o a.png --device abacus", "", "no Vulkan device is named \"abacus\""},
        {"render walk.glb -o walk.glb/a.png", "", "cannot write walk.glb/a.png"},
        {"render walk.glb -o a.png", "VK_ICD_FILENAMES=none.json VK_DRIVER_FILES=none.json", "mesa-vulkan-drivers"},
        {"view walk.glb", "env -u DISPLAY -u WAYLAND_DISPLAY", "cannot open a window"}};
    for (const auto& [arguments, environment, message] : faults) {
        EXPECT_EQ(run(arguments, environment), 1) << arguments;
        EXPECT_THAT(err, HasSubstr(message));
    }
    EXPECT_FALSE(fs::exists(folder.path / "a.png"));
}

TEST_F(Program, InfoDescribesTheScene) {
    ASSERT_EQ(run("info demo:boxes --json"), 0);
    const json about = json::parse(out);
    EXPECT_EQ(about["triangles"], 96);
    EXPECT_EQ(about["bounds"], json::parse(R"({"min": [-10, -1, -10], "max": [10, 3, 10]})"));
    EXPECT_EQ(about["nodes"].size(), 10);
    EXPECT_NEAR(about["animations"][0]["seconds"], 7.854, 0.001);
}

TEST_F(Program, BenchReportsWhatItDrew) {
    ASSERT_EQ(run("bench demo:boxes --json --validate --frames 2:5 --size 200x1110"), 0) << err;
    const json result = json::parse(out);
    EXPECT_EQ(result["frames"], 3);
    EXPECT_EQ(result["internal_size"], json({100, 555}));
    EXPECT_EQ(result["probe_size"], 384);
    for (const char* key : {"/frame_ms/mean", "/frame_ms/p50", "/frame_ms/p99", "/frame_ms/max", "/passes_ms/shadow",
                            "/load_ms", "/first_frame_ms", "/peak_memory_mb"}) {
        EXPECT_TRUE(result.at(json::json_pointer(key)).is_number()) << key;
    }
}

TEST_F(Program, TheExamplesDrawWithNoMessageFromTheLayers) {
    // Current layers have a new way to ask for these checks, which scripts/test-drivers uses, and warn about the old
    // one.
    const char* checks = std::getenv("VK_KHRONOS_VALIDATION_VALIDATE_SYNC")
                             ? ""
                             : "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT";
    for (const auto& [example, file] :
         {std::pair{"first_picture", "picture.png"}, {"custom_stage", "snow.png"}, {"host_image", "hosted.png"}}) {
        ASSERT_EQ(shell(fmt::format("VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation {} '{}/{}'", checks,
                                    TESSERA_EXAMPLES, example)),
                  0)
            << err;
        EXPECT_THAT(out + err, testing::Not(testing::ContainsRegex("Validation (Error|Warning|Performance)")));
        const Image drawn = image(file);
        EXPECT_NE(drawn.at(0, 0), drawn.at(drawn.size.x / 2, drawn.size.y / 2));
    }
}

TEST_F(Program, TheDocsHoldTheCurrentSettingsAndExample) {
    ASSERT_EQ(run("settings"), 0);
    EXPECT_TRUE(read_text(TESSERA_SOURCE "/docs/settings.md").ends_with(out))
        << "replace its table with what `tessera settings` prints";
    EXPECT_THAT(read_text(TESSERA_SOURCE "/README.md"),
                HasSubstr(read_text(TESSERA_SOURCE "/examples/first_picture.cpp")));
}

}  // namespace
}  // namespace tessera::test
