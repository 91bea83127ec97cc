// The last line of defence: pictures that were looked at and found right.
#include "modes.hpp"

namespace tessera::test {
namespace {

using References = testing::TestWithParam<const char*>;

/// The last of a few frames, in which the mover moves and the camera is crossing from one probe to the next.
Image draw_yard(const std::string& mode, const std::string& look_name) {
    LoadedScene yard = unwrap(load_scene(TESSERA_SOURCE "/tests/references/yard.toml"));
    View view = make_view(settings({"mode=" + mode, "probe.size=256", "output.lines=108", "world.scale=2"}, look_name),
                          {192, 108});
    Image image;
    for (int frame = 0; frame < 4; ++frame) {
        const Seconds time(frame / 10.0);
        for (const AnimationId id : yard.playing) unwrap(yard.scene.pose(id, time));
        Camera camera = look_at({16.4f + 0.3f * static_cast<float>(frame), 14, 22}, {0, 0, 0});
        camera.height = 36;
        const IsoCamera iso{{0, 0.3 * frame, 2}};
        image = unwrap(view.render(yard.scene, mode == "trixel" ? AnyCamera(iso) : AnyCamera(camera), time));
    }
    return image;
}

TEST_P(References, HoldForEveryLook) {
    std::vector<Image> pictures;
    for (const std::string& name : look_names()) pictures.push_back(draw_yard(GetParam(), name));
    Image column{{192, 108 * pictures.size()}};
    for (const Image& picture : pictures)
        column.pixels.insert(column.pixels.end(), picture.pixels.begin(), picture.pixels.end());
    expect_reference(column, fmt::format("yard-{}.png", GetParam()), std::ssize(pictures));
}

INSTANTIATE_TEST_SUITE_P(In, References, all_modes, mode_name);

TEST(Reference, TheDemoLooksAsItDid) {
    for (const std::string name : {"default", "classic"}) {
        const LoadedScene demo = unwrap(load_scene("demo:boxes"));
        expect_reference(
            unwrap(make_view(settings({}, name)).render(demo.scene, look_at({4.3, 2.6, 6.2}, {0, 0.5, 0}))),
            "boxes-" + name + ".png");
    }
}

}  // namespace
}  // namespace tessera::test
