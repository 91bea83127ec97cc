#include <tessera/vulkan.hpp>

#include "support.hpp"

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
    swap.reads = {};
    EXPECT_THAT(error_of(make_view().set_stages({swap})), HasSubstr("uses a uniform"));
    swap.glsl += "\nnonsense;";
    EXPECT_THAT(error_of(make_view().set_stages({swap})), HasSubstr("swap:5"));
}

TEST_F(Views, DrawOnADeviceThatTheHostSupplies) {
    const VkDebugUtilsMessengerCreateInfoEXT messages{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkFlags,
                              const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
            ADD_FAILURE() << data->pMessage;
            return VK_FALSE;
        }};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkInstanceCreateInfo instance{
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application, 1, &layer, 1, &extension};
    HostDevice host;
    ASSERT_EQ(vkCreateInstance(&instance, nullptr, &host.instance), VK_SUCCESS);
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(vkGetInstanceProcAddr(
        host.instance, "vkCreateDebugUtilsMessengerEXT"))(host.instance, &messages, nullptr, &messenger);
    std::uint32_t count = 1;
    ASSERT_GE(vkEnumeratePhysicalDevices(host.instance, &count, &host.physical_device), VK_SUCCESS);
    const VulkanFeatures features = required_vulkan_features();
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &features.vulkan12,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .pEnabledFeatures = &features.core};
    ASSERT_EQ(vkCreateDevice(host.physical_device, &device, nullptr, &host.device), VK_SUCCESS);
    {
        View hosted = unwrap(unwrap(create_renderer(host)).create_view({{320, 180}, settings()}));
        View own = make_view();
        EXPECT_LT(count_different(draw(hosted), draw(own), 2), 320 * 180 / 100);
    }
    EXPECT_EQ(vkDeviceWaitIdle(host.device), VK_SUCCESS);  // It is still the host's.
    vkDestroyDevice(host.device, nullptr);
    reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(host.instance, "vkDestroyDebugUtilsMessengerEXT"))(host.instance, messenger, nullptr);
    vkDestroyInstance(host.instance, nullptr);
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
