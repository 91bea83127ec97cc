// Lists of stages that users put together.
#include <random>

#include "modes.hpp"

namespace tessera::test {
namespace {

Stage reading(const std::string& name, const std::string& input, const std::string& output) {
    const std::string read = input.empty() ? "vec4(1)" : "texelFetch(source, ivec2(gl_FragCoord.xy), 0)";
    return {.name = name,
            .glsl = fmt::format("#version 450\n{}layout(location = 0) out vec4 pixel; void main() {{ pixel = {}; }}",
                                input.empty() ? "" : "layout(binding = 0) uniform sampler2D source;", read),
            .reads = input.empty() ? std::vector<std::string>() : std::vector{input},
            .writes = output};
}

struct StageLists : testing::TestWithParam<const char*> {
    View new_view() const {
        return make_view(
            settings({std::string("mode=") + GetParam(), "probe.size=32", "shadow.size=64", "lights.shadow_size=32"}),
            {64, 48});
    }

    Result<Image> draw(View& view) {
        Camera camera = look_at({16, 14, 22}, {0, 0, 0});
        camera.height = 36;
        return view.render(yard.scene,
                           GetParam() == std::string("trixel") ? AnyCamera(IsoCamera{.zoom = 0.5}) : AnyCamera(camera));
    }

    LoadedScene yard = unwrap(load_scene(TESSERA_SOURCE "/tests/references/yard.toml"));
};

TEST_P(StageLists, ThatPassTheCheckDrawAndLeaveNoTrace) {
    View view = new_view();
    const std::vector<Stage> usual = view.stages();
    const Image expected = unwrap(draw(view));
    const std::vector<Stage> own{reading("white", "", "picture"), reading("copy", "picture", "spare"),
                                 reading("back", "spare", "picture"), reading("depths", "depth", "picture"),
                                 reading("normals", "normal", "spare")};

    std::mt19937 random(7);
    int accepted = 0;
    int refused = 0;
    while (accepted < 30) {
        std::vector<Stage> list = usual;
        const auto any = [&] { return list.begin() + static_cast<std::ptrdiff_t>(random() % list.size()); };
        for (auto changes = 1 + random() % 8; changes > 0 && !list.empty(); --changes) {
            switch (random() % 4) {
                case 0: list.erase(any()); break;
                case 1: list.erase(list.begin(), any()); break;
                case 2: std::iter_swap(any(), any()); break;
                default: list.insert(any(), own[random() % own.size()]);
            }
        }
        if (!view.set_stages(list)) {
            ++refused;
            continue;
        }
        ++accepted;
        std::string names;
        for (const Stage& stage : list) names += stage.name + ' ';
        for (int frame = 0; frame < 2; ++frame) ASSERT_EQ(error_of(draw(view)), "(no error)") << names;
    }
    EXPECT_GT(refused, accepted);
    unwrap(view.set_stages(usual));
    EXPECT_EQ(unwrap(draw(view)), expected);
}

INSTANTIATE_TEST_SUITE_P(In, StageLists, all_modes, mode_name);

TEST(StageList, CannotBlendGlassWithoutTheProbes) {
    EXPECT_EQ(error_of(make_view().set_stages({reading("white", "", "picture"), {"glass"}, {"upscale"}})),
              "stage \"glass\" reads \"probe.gbuffer\", which no earlier stage writes");
}

}  // namespace
}  // namespace tessera::test
