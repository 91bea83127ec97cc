// The tessera program, run as users run it.
#pragma once

#include <sys/wait.h>

#include "gltf_file.hpp"

namespace tessera::test {

namespace fs = std::filesystem;

using namespace std::string_view_literals;
/// A .vox file.
inline constexpr auto single_voxel_file =
    "VOX \x96\0\0\0MAIN\0\0\0\0,\0\0\0SIZE\f\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0XYZI\b\0\0\0\0\0\0\0\1\0\0\0\0\0\0P"sv;

struct Program : testing::Test {
    static constexpr std::string_view small = "--validate --size 160x90 --set probe.size=64 --set shadow.size=256";

    /// Runs a command line in the test's folder, and returns its exit status.
    int shell(const std::string& command) {
        const int status =
            std::system(fmt::format("cd '{}' && {{ {}; }} >out.txt 2>err.txt", folder.path.string(), command).c_str());
        out = read_text(folder.path / "out.txt");
        err = read_text(folder.path / "err.txt");
        return WEXITSTATUS(status);
    }
    int run(const std::string& arguments, const std::string& environment = "") {
        return shell(fmt::format("{} '{}' {}", environment, TESSERA_PROGRAM, arguments));
    }
    [[nodiscard]] Image image(const std::string& name) const { return unwrap(load_image(folder.path / name)); }
    [[nodiscard]] json document(const std::string& name) const { return json::parse(read_text(folder.path / name)); }

    void render(const std::string& arguments) {
        ASSERT_EQ(run(fmt::format("render {} {}", small, arguments)), 0) << err;
        EXPECT_EQ(out, "");
    }

    /// A square, and a camera that passes it in half a second, crossing cells.
    void write_walk() {
        GltfFile file;
        file.root["cameras"] =
            json::parse(R"([{"name": "path", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])");
        file.root["scenes"][0]["nodes"].push_back(file.add("nodes", {{"camera", 0}}));
        const json sampler{{"input", file.floats({0, 14.0f / 30}, "SCALAR", 2)},
                           {"output", file.floats({-0.4, 0.3, 3, 0.5, 0.3, 2.5}, "VEC3", 2)}};
        for (const char* name : {"idle", "walk"})
            file.add("animations", {{"name", name}, {"samplers", {sampler}}, {"channels", json::array()}});
        file.root["animations"][1]["channels"].push_back(
            {{"sampler", 0}, {"target", {{"node", 1}, {"path", "translation"}}}});
        folder.write("walk.glb", file.glb());
    }

    Folder folder;
    std::string out;
    std::string err;
};

}  // namespace tessera::test
