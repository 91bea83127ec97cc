// Two calls from an input to its picture, and what a release has promised.
#include "gpu/std140.hpp"
#include "program.hpp"

namespace tessera::test {
namespace {

TEST_F(Program, DrawsWhatARenderJobDraws) {
    folder.write("one.vox", single_voxel_file);
    folder.write("scene.toml",
                 read_text(TESSERA_SOURCE "/tests/references/yard.toml") + "[settings]\nmode = \"ortho\"\n");
    for (const auto& [input, mode] :
         {std::pair{"one.vox", Settings::Mode::trixel}, {"scene.toml", Settings::Mode::ortho}}) {
        RenderJob job = unwrap(RenderJob::load(folder.path / input));
        EXPECT_EQ(job.settings.mode, mode);
        ASSERT_EQ(run(fmt::format("render {} -o out.png", input)), 0) << err;
        EXPECT_EQ(unwrap(job.render()), unwrap(load_image(folder.path / "out.png")));
    }
}

TEST(RenderJob, PlaysTheFilesAnimation) {
    RenderJob job = unwrap(RenderJob::load(TESSERA_SOURCE "/tests/references/yard.toml", {.size = glm::ivec2(96, 64)}));
    EXPECT_GE(job.duration(), Seconds(1));
    const Image first = unwrap(job.render());
    EXPECT_NE(unwrap(job.render(Seconds(0.5))), first);
}

TEST(RenderJob, GivesEachKindOfFaultItsCode) {
    const Folder folder;
    EXPECT_EQ(RenderJob::load("demo:boxes", {.settings = {"no.such=1"}}).error().code, Code::bad_option);
    EXPECT_EQ(RenderJob::load("demo:boxes", {.zoom = 2}).error().code, Code::bad_option);
    EXPECT_EQ(RenderJob::load(folder.write("a.vox", "VOX nonsense")).error().code, Code::bad_file);
    EXPECT_EQ(RenderJob::load(folder.path / "none.vox").error().code, Code::system);
    EXPECT_EQ(make_view().add_stage({"bad", "#version 450\nnonsense"}).error().code, Code::shader);
    EXPECT_EQ(Renderer::create({.device = "no such device"}).error().code, Code::device);
}

TEST(Std140, PlacesMembersAsTheStandardDoes) {
    struct Inner {
        float a;
    };
    struct Block {
        float first;
        glm::vec3 triple;
        float packed;
        glm::vec2 pair;
        std::array<float, 2> each;
        glm::mat2x3 columns;
        Inner inner;
        float last;
    };
    const Block block{1, {2, 3, 4}, 5, {6, 7}, {8, 9}, {{10, 11, 12}, {13, 14, 15}}, {16}, 17};
    std::vector<float> words(gpu::Std140::write(block) / sizeof(float));
    gpu::Std140::write(block, std::as_writable_bytes(std::span(words)));
    EXPECT_THAT(words, testing::ElementsAre(1, 0, 0, 0, 2, 3, 4, 5, 6, 7, 0, 0, 8, 0, 0, 0, 9, 0, 0, 0, 10, 11, 12, 0,
                                            13, 14, 15, 0, 16, 0, 0, 0, 17, 0, 0, 0));
}

TEST(PipelineCache, IsSavedAndSurvivesDamage) {
    const Folder folder;
    const auto draw = [&] {
        RendererOptions options = validated();
        options.pipeline_cache = folder.path / "cache";
        View view = unwrap(unwrap(Renderer::create(options)).create_view({{32, 32}, settings({"mode=forward"})}));
        return unwrap(view.render(unwrap(load_scene("demo:boxes")).scene, look_at({0, 2, 5}, {})));
    };
    const Image first = draw();
    const fs::path file = fs::directory_iterator(folder.path / "cache")->path();
    folder.write(fs::relative(file, folder.path).string(), std::string(64, 'x'));
    EXPECT_EQ(draw(), first);
    EXPECT_NE(read_text(file), std::string(64, 'x'));
}

TEST(Release02, ItsSavedFilesOpenWhole) {
    const Settings look = unwrap(load_look(TESSERA_SOURCE "/tests/released/look.toml"));
    EXPECT_EQ(look.posterize.bands, 7);
    EXPECT_EQ(look.sun.azimuth, 33);

    const Folder folder;
    const SceneFile saved = unwrap(read_scene_file(TESSERA_SOURCE "/tests/released/scene.toml"));
    unwrap(save_scene_file(saved, folder.path / "again.toml"));
    EXPECT_EQ(read_text(folder.path / "again.toml"), read_text(TESSERA_SOURCE "/tests/released/scene.toml"));
    const JobOptions small{.size = glm::ivec2(96, 64)};
    EXPECT_EQ(unwrap(unwrap(RenderJob::load(TESSERA_SOURCE "/tests/released/scene.toml", small)).render()),
              unwrap(unwrap(RenderJob::load(TESSERA_SOURCE "/tests/references/yard.toml", small)).render()));
}

}  // namespace
}  // namespace tessera::test
