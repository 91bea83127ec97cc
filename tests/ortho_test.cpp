#include "gltf_file.hpp"
#include "modes.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

struct Ortho : EveryMode {
    /// The pixels that differ where `after`, moved by `shift`, overlaps `before`, and both show a surface.
    static int changed(const Image& before, const Image& after, glm::ivec2 shift) {
        int count = 0;
        int compared = 0;
        for (int index = 0; index < std::ssize(before.pixels); ++index) {
            const glm::ivec2 to = glm::ivec2(index % before.size.x, index / before.size.x) + shift;
            if (to != glm::clamp(to, glm::ivec2(0), before.size - 1)) continue;
            compared += before.pixels[index].a > 0 ? 1 : 0;
            count += before.pixels[index] != after.at(to.x, to.y) ? 1 : 0;
        }
        EXPECT_GT(compared, 200);
        return count;
    }
    void clutter() {
        add_box(scene, {0, -0.4, 0}, {90, 1, 90}, {.color_texture = noise(scene, 6).color_texture});
        for (int index = 0; index < 40; ++index) {
            const auto turn = static_cast<float>(index);
            const Material material{.color = {0.9, 0.4, 0.2, index % 4 == 0 ? 0.5 : 1}, .blend = index % 4 == 0};
            const NodeId box = add_box(scene, {}, {2, 3, 1}, material);
            Node node = unwrap(scene.node(box));
            node.transform = {vec3(std::cos(turn), 0, std::sin(turn)) * turn + vec3(0, 1, 0),
                              camera_rotation(turn, 0.2f)};
            unwrap(scene.remove(box));
            unwrap(scene.add_node(node));
        }
        unwrap(scene.add_node({.transform = {{1, 4, 3}}, .light = Light{.intensity = 9}}));
    }
};
INSTANTIATE_TEST_SUITE_P(In, Ortho, testing::Values("ortho"), mode_name);

TEST_P(Ortho, PanningChangesNoPixelAndScrollsByOutputPixels) {
    clutter();
    const Settings with = settings({"mode=ortho", "ortho.scale=2", "ortho.density=10", "output.transparent=true",
                                    "palette.colors=meadow32", "palette.dither=1"});
    const Camera start{{3, 9, 7}, camera_rotation(0.9f, 0.7f)};
    View view = make_view(with);
    Image last = unwrap(view.render(scene, start));
    glm::ivec2 panned(0);
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 3}, {37, -11}, {150, 41}, {151, 40}, {150, -33}}) {
        panned += step;
        const Camera camera{start.position + start.rotation * vec3(panned.x, -panned.y, 17) / 20.0f, start.rotation};
        const Image image = unwrap(view.render(scene, camera));
        EXPECT_EQ(changed(last, image, -step), 0) << step.x;
        EXPECT_EQ(image, unwrap(make_view(with).render(scene, camera)));
        last = image;
    }
    // The control: the least turn samples everything anew.
    EXPECT_GT(changed(unwrap(view.render(scene, start)),
                      unwrap(view.render(scene, Camera{start.position, camera_rotation(0.903f, 0.7f)})), {0, 0}),
              1000);
}

TEST_P(Ortho, AMovingObjectKeepsItsPixels) {
    unwrap(scene.remove(floor));
    const NodeId box = add_box(scene, {}, {4, 4, 4}, noise(scene, 1));
    const auto crawl = [&](const char* snap) {
        const auto place = [&](float pixels) {
            unwrap(
                scene.set_transform(box, {lens.rotation * vec3(pixels / 8.48528f, 0, 0), camera_rotation(0.3f, 0.1f)}));
            return draw(plain({snap, "output.transparent=true"}));
        };
        return changed(place(0.1f), place(4.4f), {4, 0});
    };
    EXPECT_LT(crawl("ortho.snap_objects=true"), 10);
    EXPECT_GT(crawl("ortho.snap_objects=false"), 200);
}

TEST_P(Ortho, ThePresetsGiveACubeItsKnownShape) {
    unwrap(scene.remove(floor));
    add_box(scene, {}, {1, 1, 1});
    const float diagonal = 100 * std::sqrt(2.0f);
    const std::array<glm::vec2, 5> expected{{{diagonal, diagonal * (0.5 + 0.612)},
                                             {diagonal, 200 * std::sqrt(2.0f / 3)},
                                             {100, 100},
                                             {100, 100},
                                             {100, 100}}};
    for (std::size_t index = 0; const ViewPreset& preset : view_presets) {
        const Camera camera{.rotation = camera_rotation(glm::radians(preset.yaw), glm::radians(preset.pitch)),
                            .height = 1.8f};
        const Image image =
            unwrap(make_view(unshaded({"mode=ortho", "output.transparent=true"})).render(scene, camera));
        EXPECT_THAT(2.0f * glm::vec2(covered(image).half_size()) + 1.0f, Near(expected[index++], 2.5f)) << preset.name;
    }
}

TEST_P(Ortho, WithTrixelHeightAMeshCubeCoversATrixelCubesPixels) {
    unwrap(scene.remove(floor));
    const NodeId mesh = add_box(scene, {2, 2, 2}, {4, 4, 4});
    const Image ortho = draw(plain({"output.transparent=true"}));
    const Image taller = draw(plain({"output.transparent=true", "ortho.trixel_height=false"}));
    unwrap(scene.remove(mesh));
    block({0, 0, 0}, {4, 4, 4});
    const Image trixels = unwrap(make_view(plain({"output.transparent=true", "mode=trixel"})).render(scene, iso));
    EXPECT_EQ(count_different(ortho, trixels), 0);
    EXPECT_GT(count_different(taller, trixels), 100);
}

TEST_P(Ortho, FramingFillsThePictureFromAnySide) {
    for (const float pitch : {0.0f, 0.5f, glm::half_pi<float>()}) {
        const Camera camera =
            Framing({.size = size, .yaw = 2, .pitch = pitch, .parallel = true}).include(scene).camera();
        const Bounds seen =
            covered(unwrap(make_view(unshaded({"mode=ortho", "output.transparent=true"})).render(scene, camera)));
        const glm::vec2 share = 2.0f * glm::vec2(seen.half_size()) / glm::vec2(size);
        EXPECT_NEAR(std::max(share.x, share.y), FramingOptions().fill, 0.02);
        EXPECT_THAT(glm::vec2(seen.center()), Near(glm::vec2(size / 2), 2));
    }
}

TEST(GltfCamera, AnOrthographicOneKeepsItsHeight) {
    GltfFile file;
    file.root["cameras"] =
        json::parse(R"([{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1.5, "znear": 0, "zfar": 9}}])");
    file.root["scenes"][0]["nodes"].push_back(file.add("nodes", {{"camera", 0}}));
    const LoadedScene loaded = unwrap(file.load());
    EXPECT_EQ(unwrap(loaded.scene.camera(loaded.cameras.at(0).node)).height, 3);
}

}  // namespace
}  // namespace tessera::test
