// No run loses a file, and every failure is reported.
#include <sys/resource.h>

#include <csignal>
#include <regex>

#include "formats/images.hpp"
#include "program.hpp"

namespace tessera::test {
namespace {

using testing::ElementsAre;
using testing::Not;

struct Outputs : Program {
    Outputs() {
        folder.write("box.toml", "version = 1\n[[node]]\nbox = {}\n");
        folder.write("slide.toml",
                     "version = 1\n[[node]]\nbox = {}\nkeys = [{time = 0}, {time = 1, position = [1, 0, 0]}]\n");
    }

    void paint(const std::string& name) const { unwrap(save_png({{2, 1}, {red, blue}}, folder.path / name)); }

    int sheet(const std::string& arguments) { return run("sheet --size 16x16 --directions 4 " + arguments); }
    int still(const std::string& arguments) { return run("render --mode forward --size 16x16 " + arguments); }

    /// With no such device, a run that got as far as drawing would say so.
    void expect_refusal(const std::string& command, const std::string& file) {
        const std::string before = read_text(folder.path / file);
        EXPECT_EQ(run(command + (command.starts_with("settings") ? "" : " --device absent")), 1) << command;
        EXPECT_THAT(err, HasSubstr(file + ": ")) << command;
        EXPECT_TRUE(read_text(folder.path / file) == before) << command;
    }

    [[nodiscard]] std::set<std::string> names_in(const std::string& subfolder) const {
        std::set<std::string> names;
        for (const auto& entry : fs::directory_iterator(folder.path / subfolder)) names.insert(entry.path().filename());
        return names;
    }
};

TEST_F(Outputs, NeverReplaceWhatAnInputNamesEvenWithForce) {
    GltfFile unused;
    unused.root["images"] = {{{"uri", "my%20map.png"}}};
    folder.write("unused.glb", unused.glb());
    unused.root["extensionsRequired"] = {"EXT_unheard_of"};
    folder.write("broken.glb", unused.glb());
    folder.write("bump.obj", "\tmtllib other.mtl Bump.MTL\r\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("bump.mtl", "newmtl unused\r\n  bump -bm 0.5 C:\\maps\\MY MAP.png # Old.\r\n");
    folder.write("text.fbx", "Texture: 1 {\n RelativeFilename: \"..\\my map.png\"\n}\n");
    folder.write("binary.fbx",
                 "Kaydara FBX Binary\0\x08"
                 "FileNameS\x0a\0\0\0my map.png\0"sv);
    folder.write("looks/base.toml", "version = 1\npalette = '../my map.png'\n");
    folder.write("look.toml", "version = 1\nlook = 'looks/base.toml'\n");
    folder.write("mistyped.toml", "version = 1\n[[node]]\ncolour = 1\nModel = 'unused.glb'\n");
    paint("my map.png");
    for (const std::string input : {"unused.glb", "broken.glb", "bump.obj", "text.fbx", "binary.fbx", "mistyped.toml",
                                    "box.toml --look look.toml", "box.toml --clips unused.glb"}) {
        for (const std::string command : {"render", "sheet"})
            expect_refusal(fmt::format("{} {} --force -o './my map.png'", command, input), "my map.png");
    }
    fs::copy(folder.path / "box.toml", folder.path / "my map.toml");
    expect_refusal("render 'my map.toml' broken.glb -o {name}.png", "my map.png");
    expect_refusal("settings --look look.toml -o looks/base.toml", "looks/base.toml");
    EXPECT_EQ(still("box.toml -o 'my map.png'"), 0) << "the control: nothing names it";
}

TEST_F(Outputs, ReplaceOnlyAFileOfTheirOwnKind) {
    for (const std::string name : {"a.png", "a.gif", "a.mp4", "a.webm"}) {
        for (int time = 0; time < 2; ++time) EXPECT_EQ(still("box.toml -o " + name), 0) << err;
        folder.write(name, GltfFile().glb());
        expect_refusal("render box.toml --force -o " + name, name);
    }
    folder.write("other.toml", "[package]\n");
    for (const std::string name : {"box.toml", "other.toml", "a.png"}) expect_refusal("settings -o " + name, name);
    for (const std::string look : {"comic", "retro"}) EXPECT_EQ(run("settings -o look.toml --look " + look), 0) << err;
}

TEST_F(Outputs, KnowTheirOwnFilesAfterAMoveAndSpareEditedOnes) {
    const std::string all = "box.toml --with normal --export godot,tiled,aseprite --page-size 32 --spacing 1 -o ";
    ASSERT_EQ(sheet(all + "first/k.png"), 0) << err;
    fs::rename(folder.path / "first", folder.path / "moved");
    folder.write("moved/k.json", std::regex_replace(read_text(folder.path / "moved/k.json"), std::regex("\n"), "\r\n"));
    fs::remove(folder.path / "moved/k.png");
    ASSERT_EQ(sheet(all + "moved/k.png"), 0) << err;

    for (const std::string name : {"k.json", "k.tres", "k-2.tsx", "k.aseprite", "k_normal.png", "k-3.png"}) {
        std::string bytes = read_text(folder.path / "moved" / name);
        ++bytes.at(40);
        folder.write("moved/" + name, bytes);
        expect_refusal("sheet --size 16x16 --directions 4 " + all + "moved/k.png", "moved/" + name);
        EXPECT_THAT(err, HasSubstr("--force"));
        EXPECT_EQ(sheet(all + "moved/k.png --force"), 0) << err;
    }
}

TEST_F(Outputs, NeverShareAName) {
    for (const char* name : {"box-2.toml", "BOX.toml", "slide1.toml"})
        fs::copy(folder.path / "box.toml", folder.path / name);
    expect_refusal("sheet box.toml box-2.toml --size 16x16 --page-size 32 -o o/{name}.png", "o/box-2.png");
    expect_refusal("render box.toml BOX.toml -o o/{name}.png", "o/BOX.png");
    expect_refusal("render slide.toml slide1.toml -o o/{name}%d.png", "o/slide10.png");
    EXPECT_FALSE(fs::exists(folder.path / "o"));
    EXPECT_EQ(sheet("box.toml box-2.toml -o o/{name}.png"), 0) << "the control: one page each";
    expect_refusal("sheet box.toml --size 16x16 --page-size 32 -o o/box.png", "o/box-2.png");
}

TEST_F(Outputs, FailAtOnceWhereTheyCannotWrite) {
    expect_refusal("render absent.glb -o box.toml/a/b.png", "box.toml/a/b.png");
    expect_refusal("sheet absent.glb -o /proc/a.png", "/proc/a.png");
}

TEST_F(Outputs, AWholeClipRemovesOnlyItsOwnOldFrames) {
    ASSERT_EQ(still("slide.toml --fps 5 -o f/a%d.png"), 0) << err;
    paint("f/a4.png");
    ASSERT_EQ(still("box.toml -o f/a9.png"), 0);
    ASSERT_EQ(still("slide.toml --fps 5 --frames 0:1 -o f/a%d.png"), 0);
    EXPECT_EQ(names_in("f").size(), 7) << "a shard removes nothing";
    ASSERT_EQ(still("slide.toml --fps 1 -o f/a%d.png"), 0);
    EXPECT_THAT(names_in("f"), ElementsAre("a0.png", "a1.png", "a4.png", "a9.png"));
}

TEST_F(Outputs, ASheetRemovesOnlyItsOwnOldPages) {
    ASSERT_EQ(sheet("box.toml --with depth --export tiled --page-size 16 -o s/k.png"), 0) << err;
    ASSERT_EQ(sheet("box.toml -o s/k-7.png"), 0);
    paint("s/k-3.png");
    ASSERT_EQ(sheet("box.toml -o s/k.png"), 0) << err;
    EXPECT_THAT(names_in("s"),
                ElementsAre("k-3.png", "k-7.json", "k-7.png", "k.json", "k.png", "k.tsx", "k_depth.png"));
}

TEST_F(Outputs, APercentSignIsANumberOnlyWhereThatIsPlain) {
    const std::map<std::string, std::string> written{{"5%done/%02d.png", "5%done/00.png"},
                                                     {"a/%d/b.png", "a/0/b.png"},
                                                     {"b/9%done_%d.png", "b/9%done_0.png"},
                                                     {"c/9%%done.png", "c/9%done.png"},
                                                     {"d/%01dx.png", "d/0x.png"}};
    for (const auto& [pattern, path] : written) {
        EXPECT_EQ(still("box.toml -o " + pattern), 0) << err;
        EXPECT_TRUE(fs::exists(folder.path / path)) << path;
    }
    EXPECT_EQ(still("box.toml -o 9%done.png"), 2);
}

TEST_F(Outputs, HowTheProgramWasStartedChangesNothing) {
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (const std::string command : {"--help", "--version", "settings", "info box.toml"}) {
        for (const char* sink : {" >/dev/full", " >&-"}) EXPECT_EQ(run(command + sink), 1) << command << sink;
    }
    EXPECT_EQ(still("a.obj box.toml --hide absent -o {name}.mp4 <&- >&- 2>&-"), 0);
    EXPECT_EQ(run("render a.obj box.toml --size 16x16 -o {name}.webm", "env --ignore-signal=CHLD"), 0) << err;
    EXPECT_EQ(run("render 2>&-"), 2);

    const auto handler = std::signal(SIGCHLD, SIG_IGN);
    const Result<LoadedScene> sound = load_scene(folder.path / "a.obj", {TESSERA_PROGRAM, true});
    const Result<LoadedScene> empty =
        load_scene(folder.write("b.obj", "v 0 0 0\n\n\n\n\n\n\n\n\n\n"), {TESSERA_PROGRAM});
    std::signal(SIGCHLD, handler);
    EXPECT_EQ(error_of(sound), "(no error)");
    EXPECT_THAT(error_of(empty), HasSubstr("no triangles"));
}

TEST_F(Outputs, AreNeverSilentlyEmptyOrOpaque) {
    folder.write("clear.toml", "version = 1\n[[node]]\nbox = {color = '#ffffff00'}\n");
    EXPECT_EQ(sheet("clear.toml -o clear.png"), 1);
    EXPECT_THAT(err, HasSubstr("every sprite is clear"));
    folder.write("look.toml", "version = 1\n[settings]\noutput.transparent = true\n");
    for (const std::string option : {"--transparent", "--look look.toml"}) {
        EXPECT_EQ(still("box.toml -o a.mp4 " + option), 2);
        EXPECT_THAT(err, HasSubstr("an MP4 has no transparency"));
    }
    EXPECT_FALSE(fs::exists(folder.path / "clear.png") || fs::exists(folder.path / "a.mp4"));
}

TEST_F(Outputs, HoldOnlyUtf8) {
    const Sheet sheet{
        .cell = {1, 1}, .variants = {{}}, .tags = {{"caf\xe9 \uFFFF", false, {{100, {0, 0}, {{{1, 1}, {red}}}}}}}};
    const SheetFiles files{.godot = true, .tiled = true};
    unwrap(save_sheet(sheet, folder.path / "a.png", files));
    EXPECT_THAT(read_text(folder.path / "a.tsx"), HasSubstr("type=\"caf\uFFFD \uFFFD\""));
    EXPECT_EQ(document("a.json")["meta"]["frameTags"][0]["name"], "caf\uFFFD \uFFFF");
    EXPECT_THAT(error_of(save_sheet(sheet, folder.path / "\xe9.png", files)), HasSubstr("not UTF-8"));
    EXPECT_THAT(error_of(save_scene_file({.look = "\xe9.toml"}, folder.path / "a.toml")), HasSubstr("not UTF-8"));
}

TEST_F(Outputs, VideosStateTheirColours) {
    for (const std::string name : {"a.mp4", "a.webm"}) {
        ASSERT_EQ(still("slide.toml --fps 2 -o " + name), 0) << err;
        ASSERT_EQ(shell("ffprobe -v error -show_streams -of json " + name), 0);
        const json stream = json::parse(out)["streams"][0];
        EXPECT_EQ(stream["color_primaries"], "bt709");
        EXPECT_EQ(stream["color_transfer"], "iec61966-2-1");
        EXPECT_EQ(stream["color_space"], "bt709");
    }
}

/// A square for each of `count` materials, which all have their own copy of one texture.
GltfFile& textured(GltfFile& file, const Image& image, int count) {
    const int view = file.view(std::string(text_of(encode_png(image))));
    const json square = file.primitive();
    for (int index = 0; index < count; ++index) {
        file.add("textures", {{"source", file.add("images", {{"bufferView", view}})}});
        file.root["materials"][index]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = index;
        (file.root["meshes"][0]["primitives"][index] = square)["material"] = index;
    }
    return file;
}

#ifndef __SANITIZE_ADDRESS__  // Which cannot start under a limit on memory.
TEST_F(Outputs, LackOfMemoryIsAnErrorAndHugeFilesTakeNone) {
    const std::string tight = "ulimit -v 200000;";
    GltfFile large;
    folder.write("large.glb", textured(large, {{6000, 6000}, std::vector(6000 * 6000, red)}, 1).glb());
    EXPECT_EQ(run("info large.glb", tight), 1);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("out of memory"), Not(HasSubstr("damaged"))));

    for (const std::string name : {"huge.obj", "huge.fbx", "huge.glb", "huge.vox", "huge.toml"}) {
        fs::resize_file(folder.write(name, ""), limits::file_bytes + 1);
        EXPECT_EQ(run("render -o a.png " + name, tight), 1);
        EXPECT_THAT(err, HasSubstr("the most is 4294967295")) << name;
    }
}
#endif

TEST_F(Outputs, ManyTexturesNeedFewThreads) {
    GltfFile many;
    folder.write("many.glb", textured(many, {{1, 1}, {red}}, 40'000).glb());
    EXPECT_EQ(run("info many.glb"), 0);
    EXPECT_EQ(err, "");
}

TEST(Limits, AreAllInTheManual) {
    const std::string manual = read_text(TESSERA_SOURCE "/docs/formats.md");
    const std::string header = read_text(TESSERA_SOURCE "/include/tessera/limits.hpp");
    const std::regex declaration(R"((\w+) = \(?(?:std::uint64_t\{)?([\d']+)\}?(?: << (\d+))?(\) - 1)?;)");
    int count = 0;
    for (std::sregex_iterator limit(header.begin(), header.end(), declaration), end; limit != end; ++limit, ++count) {
        const std::uint64_t value = std::stoull(std::regex_replace(limit->str(2), std::regex("'"), ""))
                                    << (limit->length(3) > 0 ? std::stoi(limit->str(3)) : 0);
        const std::string grouped = std::regex_replace(std::to_string(value - (limit->length(4) > 0 ? 1 : 0)),
                                                       std::regex(R"((\d)(?=(\d{3})+$))"), "$1,");
        EXPECT_THAT(manual, HasSubstr(fmt::format("| {} | `{}` |", grouped, limit->str(1))));
    }
    const std::regex any("constexpr");
    EXPECT_EQ(count, std::distance(std::sregex_iterator(header.begin(), header.end(), any), {}));
}

}  // namespace
}  // namespace tessera::test
