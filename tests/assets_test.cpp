// Other people's models, where a folder of them is at hand.
#include "support.hpp"

namespace tessera::test {
namespace {

TEST(Assets, EveryModelLoadsAndFillsItsFrame) {
    if (!std::filesystem::exists(TESSERA_ASSETS)) GTEST_SKIP() << "there are no real models at " TESSERA_ASSETS;
    int models = 0;
    View view = make_view(settings({"output.transparent=true", "probe.size=256"}));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(TESSERA_ASSETS)) {
        const std::filesystem::path& file = entry.path();
        if (file.extension() != ".glb" && file.extension() != ".gltf") continue;
        SCOPED_TRACE(file);
        const Scene scene = unwrap(load_scene(file)).scene;
        view.cut();
        const Image image = unwrap(view.render(scene, Framing({.size = view.size()}).include(scene).camera()));
        const glm::vec2 share = 2.0f * glm::vec2(covered(image).half_size()) / glm::vec2(image.size);
        EXPECT_THAT(std::max(share.x, share.y), testing::AllOf(testing::Gt(0.7), testing::Lt(0.92)));
        ++models;
    }
    EXPECT_GT(models, 0);
}

TEST(Assets, EveryVoxelModelLoadsAndFitsItsFrame) {
    if (!std::filesystem::exists(TESSERA_ASSETS)) GTEST_SKIP() << "there are no real models at " TESSERA_ASSETS;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(TESSERA_ASSETS)) {
        if (entry.path().extension() != ".vox") continue;
        const Scene scene = unwrap(load_scene(entry.path())).scene;
        const IsoFraming framing = IsoFraming().include(scene);
        const Image image = unwrap(make_view(settings({"mode=trixel", "output.transparent=true"}), framing.size(1))
                                       .render(scene, framing.camera(1)));
        EXPECT_THAT(glm::vec2(image.size) - 2.0f * glm::vec2(covered(image).half_size()), Near(glm::vec2(9), 0.1f))
            << entry.path();
    }
}

TEST(Assets, EveryPaletteLoads) {
    if (!std::filesystem::exists(TESSERA_ASSETS "/palettes"))
        GTEST_SKIP() << "there are no real palettes at " TESSERA_ASSETS;
    for (const auto& entry : std::filesystem::directory_iterator(TESSERA_ASSETS "/palettes")) {
        if (entry.path().stem() == "LICENSE") continue;
        EXPECT_GE(unwrap(load_palette(entry.path())).size(), 16) << entry.path();
    }
}

}  // namespace

}  // namespace tessera::test
