#include <future>

#include "../examples/host_image/host.hpp"
#include "modes.hpp"

namespace tessera::test {
namespace {

struct Views : testing::Test {
    Image draw(View& view) { return unwrap(view.render(demo.scene, camera)); }

    LoadedScene demo = unwrap(load_scene("demo:boxes"));
    Camera camera = look_at({0.3, 2.2, 5.1}, {0, 1, 0});
};

TEST_F(Views, EnlargeByWholePixels) {
    View small = make_view();
    View large = make_view(settings(), {960, 540});
    EXPECT_EQ(large.internal_size(), small.size());
    const Image original = draw(small);
    const Image enlarged = draw(large);
    for (int index = 0; index < 960 * 540; ++index)
        ASSERT_EQ(enlarged.pixels[index], original.at(index % 960 / 3, index / 960 / 3));
    unwrap(large.resize({320, 180}));
    EXPECT_EQ(draw(large), original);
}

TEST_F(Views, LeaveOnlyTheSkyClearWhenTransparent) {
    for (const char* mode : {"mode=splat", "mode=forward"}) {
        View view = make_view(settings({"output.transparent=true", mode}));
        const Image image = draw(view);
        EXPECT_EQ(image.at(160, 0), Pixel{});
        EXPECT_EQ(image.at(160, 179).a, 255);
        EXPECT_EQ(unwrap(view.render(Scene(), camera)).at(160, 179), Pixel{});
    }
}

TEST_F(Views, KeepFramesInFlightApartAndPastTheirOwnEnd) {
    std::vector<PendingImage> pending;
    std::vector<Image> expected;
    {
        View eager = make_view();
        View patient = make_view();
        for (int frame = 0; frame < 8; ++frame) {
            unwrap(demo.scene.pose(demo.scene.animations()[0].id, Seconds(frame % 4)));
            if (frame < 4) expected.push_back(draw(patient));
            if (frame >= 4) pending.push_back(unwrap(eager.start_render(demo.scene, camera)));
        }
    }
    for (std::size_t frame = 0; frame < 4; ++frame) EXPECT_EQ(unwrap(pending[frame]()), expected[frame]);
    EXPECT_NE(expected[0], expected[1]);
}

TEST_F(Views, RefuseBadInputAndCarryOn) {
    View view = make_view();
    const Image before = draw(view);
    EXPECT_THAT(error_of(view.resize({0, 5})), HasSubstr("0x5"));
    EXPECT_THAT(error_of(view.render(demo.scene, Camera{.fov_y = 60})), HasSubstr("radians"));
    Scene too_large;
    const TextureId strip = unwrap(too_large.add_texture({{{70000, 1}, std::vector<Pixel>(70000)}}));
    add_box(too_large, {}, {1, 1, 1}, {.color_texture = {strip}});
    EXPECT_THAT(error_of(view.render(too_large, camera)), HasSubstr("70000x1"));
    EXPECT_EQ(draw(view), before);
}

TEST_F(Views, NameTheInputThatAStageLacks) {
    View view = make_view();
    std::vector<Stage> stages = view.stages();
    std::erase_if(stages, [](const Stage& stage) { return stage.name == "edge_mask"; });
    EXPECT_EQ(error_of(view.set_stages(stages)),
              "stage \"merge\" reads \"probe.edges\", which no earlier stage writes");
    EXPECT_THAT(error_of(view.set_stages({{"shadow"}})), HasSubstr("upscale"));
    EXPECT_EQ(view.stages().size(), stages.size() + 1);
}

TEST_F(Views, RunAShaderCompiledAtRunTimeInEveryMode) {
    Stage swap{.name = "swap",
               .glsl = R"(#version 450
        layout(binding = 0) uniform sampler2D picture;
        layout(location = 0) out vec4 pixel;
        void main() { pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).bgra; })",
               .reads = {"picture"},
               .writes = "picture"};
    for (const char* mode : {"mode=splat", "mode=forward"}) {
        View view = make_view(settings({mode}));
        Image expected = draw(view);
        for (Pixel& pixel : expected.pixels) std::swap(pixel.r, pixel.b);
        std::vector<Stage> stages = view.stages();
        stages.insert(std::ranges::find(stages, "upscale", &Stage::name), swap);
        unwrap(view.set_stages(stages));
        EXPECT_EQ(draw(view), expected);
    }
    for (const char* uniform : {"(binding = 0) uniform sampler3D a; vec4 b() { return texture(a, vec3(0)); }",
                                "(set = 1, binding = 0) uniform A { vec4 a; }; vec4 b() { return a; }",
                                "(binding = 0) buffer A { vec4 a; }; vec4 b() { return a; }",
                                "(push_constant) uniform A { vec4 a; }; vec4 b() { return a; }"}) {
        const std::string glsl =
            fmt::format("#version 450\nlayout{} layout(location = 0) out vec4 c; void main() {{ c = b(); }}", uniform);
        EXPECT_THAT(error_of(make_view().add_stage({"odd", glsl})), HasSubstr("stage \"odd\"")) << uniform;
    }
    swap.glsl += "\nnonsense;";
    EXPECT_THAT(error_of(make_view().set_stages({swap})), HasSubstr("swap:5"));
}

TEST_F(Views, OfSeparateRenderersDrawAtOnce) {
    const auto work = [] {
        View view = unwrap(unwrap(Renderer::create(validated())).create_view({{160, 90}, settings()}));
        return unwrap(view.render(unwrap(load_scene("demo:boxes")).scene, look_at({0, 2, 5}, {})));
    };
    std::future<Image> other = std::async(std::launch::async, work);
    const Image own = work();
    EXPECT_EQ(own, other.get());
}

struct Surfaces : EveryMode {
    NodeId tower = block({-2, 0, -2}, {2, 4, 2});
    static constexpr glm::vec3 top{0.5f, 4, 0.5f};
};
INSTANTIATE_TEST_SUITE_P(Modes, Surfaces, all_modes, mode_name);

TEST_P(Surfaces, ArePicked) {
    View view = make_view(plain(), size);
    unwrap(view.render(scene, camera()));
    const Pick pick = unwrap(view.pick(pixel_of(top))).value();
    EXPECT_EQ(pick.node, tower);
    EXPECT_THAT(pick.position, Near(top, 0.6));
    EXPECT_THAT(pick.normal, Near(glm::vec3(0, 1, 0), 0.01f));
    EXPECT_EQ(unwrap(view.pick(pixel_of({6, 0, 1}))).value().node, floor);
    EXPECT_FALSE(unwrap(view.pick({0, 0})));
}

TEST_P(Surfaces, ReachAStageByNameWithTheTime) {
    View view = make_view(settings(), size);
    unwrap(view.add_stage({"probe", R"(#version 450
        layout(binding = 1) uniform sampler2D normal;
        layout(binding = 2) uniform Frame { vec2 size; float time; };
        layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(texelFetch(normal, ivec2(gl_FragCoord.xy), 0).y > 0.9, time, size.x / 1600, 1); })"}));
    unwrap(view.set_settings(plain()));
    EXPECT_THAT(at(unwrap(view.render(scene, camera(), Seconds(0.4))), top), LooksLike(Pixel{255, 102, 51, 255}));
}

TEST(HostDevices, ThatAreUnfitAreRefusedAndLeftWhole) {
    const Host host;
    HostDevice unfit = host.handles;
    unfit.queue_family = 99;
    EXPECT_EQ(error_of(create_renderer(unfit)), "the host's queue family 99 cannot both draw and compute");
    EXPECT_TRUE(create_renderer(host.handles));
}

TEST_P(Surfaces, ComeIntoAHostsImagesAsIntoMemory) {
    Host host;
    View view = unwrap(unwrap(create_renderer(host.handles)).create_view({size, plain()}));
    const Picture picture = unwrap(unwrap(view.start_render_with_depth(scene, camera()))());
    const glm::ivec2 pixel = pixel_of(top);
    EXPECT_EQ(picture.surface(pixel.x, pixel.y).id, tower.index + 1);
    EXPECT_THAT(picture.position(pixel.x, pixel.y), Near(top, 0.6));

    const auto image = [&](VkFormat format) {
        return HostImage{host.create_image(size, format), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    };
    const HostTarget target{.size = size,
                            .color = image(VK_FORMAT_R8G8B8A8_UNORM),
                            .depth = image(VK_FORMAT_D32_SFLOAT),
                            .ids = image(VK_FORMAT_R32_UINT)};
    EXPECT_EQ(unwrap(render_to(target, view, scene, camera())), picture.clip_from_world);
    EXPECT_EQ((Image{size, host.read<Pixel>(target.color.image, size)}), picture.image);
    EXPECT_TRUE(std::ranges::equal(host.read<float>(target.depth.image, size, VK_IMAGE_ASPECT_DEPTH_BIT),
                                   picture.surfaces, {}, {}, &Picture::Surface::depth));
    EXPECT_TRUE(std::ranges::equal(host.read<std::uint32_t>(target.ids.image, size), picture.surfaces, {}, {},
                                   &Picture::Surface::id));
}

TEST_F(Views, ReportWhatTheValidationLayersFind) {
    // The control for every other test: a shader that writes to no attachment must be caught.
    int messages = 0;
    View view = unwrap(unwrap(Renderer::create({.on_validation_message = [&](std::string_view) {
                           ++messages;
                       }})).create_view({{32, 32}, settings()}));
    unwrap(
        view.set_stages({{.name = "faulty",
                          .glsl = "#version 450\nlayout(location = 1) out vec4 stray; void main() { stray = vec4(1); }",
                          .writes = "picture"},
                         {"upscale"}}));
    draw(view);
    EXPECT_GT(messages, 0);
}

}  // namespace
}  // namespace tessera::test
