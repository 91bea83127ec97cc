// Files that are damaged, or that ask for too much, and runs that are cut short.
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <random>

#include "program.hpp"

namespace tessera::test {
namespace {

TEST(Hostile, GltfFaultsAreNamed) {
    const auto chain = [](GltfFile& file) {
        for (int node = 0; node < 2000; ++node)
            file.root["nodes"][node]["children"] = {file.add("nodes", json::object())};
    };
    const auto instances = [](int count) {
        return [count](GltfFile& file) {
            const int places = file.add("accessors", {{"componentType", 5126}, {"type", "VEC3"}, {"count", count}});
            file.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = places;
        };
    };
    const auto overflow = [](GltfFile& file) {
        const json huge{1e30, 1e30, 1e30};
        file.root["nodes"] = {{{"scale", huge}, {"children", {1}}}, {{"scale", huge}, {"mesh", 0}}};
    };
    const auto repeats = [](GltfFile& file) {
        file.root["accessors"][0]["count"] = 4'000'000;
        file.root["meshes"][0]["primitives"] = std::vector(1000, file.primitive());
    };
    const std::vector<std::pair<std::function<void(GltfFile&)>, const char*>> faults{
        {chain, "levels of nodes"},
        {instances(1'000'000), "1000001 nodes"},
        {instances(90'000'000), "elements"},
        {overflow, "overflow"},
        {repeats, "vertices and keyframes"},
        {[](GltfFile& file) { file.root["nodes"][0]["children"] = {0}; }, "its own ancestor"}};
    for (const auto& [spoil, cause] : faults) {
        GltfFile file;
        spoil(file);
        EXPECT_THAT(error_of(file.load()), testing::AllOf(HasSubstr("model.glb: "), HasSubstr(cause)));
    }
}

TEST(Hostile, DeepOrMultiplyingTextIsRefused) {
    const Folder folder;
    const auto error = [&](const char* name, const std::string& text) {
        return error_of(load_scene(folder.write(name, text)));
    };
    const auto repeated = [](const std::string& text, int times) {
        std::string all;
        while (times-- > 0) all += text;
        return all;
    };
    EXPECT_THAT(error("a.gltf", repeated("[", 200'000) + repeated("]", 200'000)), HasSubstr("levels"));
    EXPECT_THAT(error("a.toml", repeated("a.", 200'000) + "a = 1"), HasSubstr("levels"));
    EXPECT_THAT(error("a.toml", "a = " + repeated("[", 200'000)), HasSubstr("depth"));
    const std::string crowd = "instances = [" + repeated("{},", 1000) + "]\n";
    folder.write("row.toml", "version = 1\n[[node]]\nbox = {}\n" + crowd);
    EXPECT_THAT(error("a.toml", "version = 1\n[[node]]\nmodel = 'row.toml'\n" + crowd), HasSubstr("nodes; the most"));
    EXPECT_THAT(error("a.toml", "version = 1\n[[node]]\nemitter = {count = 9000}\n" + crowd), HasSubstr("particles"));
}

TEST(Hostile, AModelReadsNoDeviceOrPipe) {
    const Folder folder;
    ASSERT_EQ(mkfifo((folder.path / "pipe").c_str(), 0600), 0);
    for (const std::string uri : {"pipe", "/dev/zero"}) {
        GltfFile file;
        file.root["buffers"][0]["uri"] = uri;
        EXPECT_THAT(error_of(load_scene(folder.write("a.gltf", file.root.dump()))), HasSubstr("not a regular file"));
    }
}

TEST_F(Program, ADamagedFileIsAnErrorThatNamesItOrElseDraws) {
    write_walk();
    unwrap(save_png({{2, 1}, {{1, 2, 3, 255}, {4, 5, 6, 255}}}, folder.path / "inks.png"));
    folder.write("cube.vox", single_voxel_file);
    fs::copy(TESSERA_SOURCE "/examples/walk/garden.toml", folder.path);
    folder.write("inks.gpl", "GIMP Palette\nName: inks\n0 10 20 dark\n200 210 220 light\n");
    View view = make_view(settings({"mode=forward", "shadow.size=64"}), {16, 16});
    std::mt19937 random(7);
    for (const std::string name : {"walk.glb", "cube.vox", "garden.toml", "inks.png", "inks.gpl"}) {
        const std::string sound = read_text(folder.path / name);
        int refused = 0;
        for (int trial = 0; trial < 150; ++trial) {
            std::string bytes = trial % 4 == 0 ? sound.substr(0, 1 + random() % sound.size()) : sound;
            bytes[random() % bytes.size()] ^= static_cast<char>(1 << random() % 8);
            const fs::path file = folder.write(name, bytes);
            const Result<> read = name.starts_with("inks")
                                      ? load_palette(file).map([](const Palette&) {})
                                      : load_scene(file).map([&](const LoadedScene& loaded) {
                                            unwrap(view.render(loaded.scene, look_at({1, 2, 5}, {})));
                                        });
            if (read) continue;
            EXPECT_THAT(read.error().message, HasSubstr(name + ": "));
            ++refused;
        }
        EXPECT_GT(refused, 20) << name;
    }
}

TEST_F(Program, ASceneOfNoSizeIsAFault) {
    folder.write("dot.obj", "v 1 1 1\nf 1 1 1\n");
    folder.write("none.toml", "version = 1\n");
    for (const std::string name : {"dot.obj", "none.toml"}) {
        EXPECT_EQ(run("render -o a.png " + name), 1);
        EXPECT_THAT(err, HasSubstr(name + ": there is nothing to draw"));
    }
}

TEST_F(Program, AFullDiskOrASignalLeavesTheOldFile) {
    write_walk();
    const std::string command =
        fmt::format("'{}' render walk.glb --mode forward --size 300x200 -o out/a.gif", TESSERA_PROGRAM);
    folder.write("out/a.gif", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{20, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<> saved = save_png({{1, 1}, {red}}, folder.path / "out/a.gif");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(error_of(saved), HasSubstr("a.gif: File too large"));
    for (const char* signal : {"INT", "KILL"})
        EXPECT_NE(shell(fmt::format("timeout -s {} 1 {} --frames 0:900000", signal, command)), 0);
    EXPECT_EQ(read_text(folder.path / "out/a.gif"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path / "out"), {}), 1);
}

TEST_F(Program, ALostOrFullDeviceIsNamedAndLeavesTheOldFile) {
    write_walk();
    const auto render_with = [&](const std::string& fault) {
        folder.write("out/a.gif", "old");
        return run("render walk.glb --size 64x36 --set probe.size=32 --set shadow.size=64 -o out/a.gif",
                   fmt::format("VK_LAYER_PATH='{}' VK_INSTANCE_LAYERS=VK_LAYER_TESSERA_faulty TESSERA_FAULT='{}'",
                               TESSERA_LAYERS, fault));
    };
    ASSERT_EQ(render_with("vkQueueSubmit 1000"), 0) << err;
    for (const std::string call : {"vkQueueSubmit", "vkWaitForFences", "vkAllocateMemory", "vkCreateImage",
                                   "vkCreateBuffer", "vkCreateFramebuffer", "vkCreateGraphicsPipelines"}) {
        const bool lost = call == "vkQueueSubmit" || call == "vkWaitForFences";
        for (const std::string& fault : {call + " 1", call + " 2"}) {
            EXPECT_EQ(render_with(fault), 1) << fault;
            EXPECT_THAT(err, HasSubstr(lost ? "the graphics device was lost" : "the device is out of memory")) << fault;
            EXPECT_EQ(read_text(folder.path / "out/a.gif"), "old");
            EXPECT_EQ(std::distance(fs::directory_iterator(folder.path / "out"), {}), 1);
        }
    }
}

}  // namespace
}  // namespace tessera::test
