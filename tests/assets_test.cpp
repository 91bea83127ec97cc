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
        Bounds covered;
        for (int index = 0; index < 320 * 180; ++index) {
            if (image.pixels[index].a > 0) covered.include(glm::vec3(index % 320, index / 320, 0));
        }
        const glm::vec2 share = glm::vec2(covered.max - covered.min) / glm::vec2(image.size);
        EXPECT_THAT(std::max(share.x, share.y), testing::AllOf(testing::Gt(0.7), testing::Lt(0.92)));
        ++models;
    }
    EXPECT_GT(models, 0);
}

}  // namespace
}  // namespace tessera::test
