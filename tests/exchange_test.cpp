// What goes through other programs: FBX and OBJ files in, and clips out.
#include <regex>

#include "program.hpp"

namespace tessera::test {
namespace {

const std::string square_obj =
    "mtllib Square.MTL\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\nusemtl paint\nf 1/1 2/1 3/1 4/1\n";

/// In centimetres with Z up: an upright square, 2 m wide and 1 m tall, that slides 3 m along X in a second.
const std::string square_fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "UnitScaleFactor", "double", "Number", "",1
    P: "TimeMode", "enum", "", "",6
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *12 { a: 0,0,0,200,0,0,200,0,100,0,0,100
        }
        PolygonVertexIndex: *4 { a: 0,1,2,-4
        }
    }
    Model: 2, "Model::door", "Mesh" { Version: 232
    }
    AnimationStack: 3, "AnimStack::Rig|open", "" { }
    AnimationLayer: 4, "AnimLayer::base", "" { }
    AnimationCurveNode: 5, "AnimCurveNode::T", "" { }
    AnimationCurve: 6, "AnimCurve::", "" {
        KeyTime: *2 { a: 0,46186158000
        }
        KeyValueFloat: *2 { a: 0,300
        }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",4,3
    C: "OO",5,4
    C: "OP",5,2, "Lcl Translation"
    C: "OP",6,5, "d|X"
}
)";

std::string as_windows_saves(const std::string& text) {
    return "\xef\xbb\xbf" + std::regex_replace(text, std::regex("\n"), "\r\n");
}

TEST_F(Program, AnFbxFileComesInMetresWithYUpAndItsClips) {
    for (const std::string& text : {square_fbx, as_windows_saves(square_fbx)}) {
        Scene scene = unwrap(load_scene(folder.write("my door.FBX", text), {TESSERA_PROGRAM})).scene;
        EXPECT_THAT(scene.bounds().max, Near(glm::vec3(2, 1, 0), 1e-5f));
        const AnimationInfo clip = scene.animations().at(0);
        EXPECT_EQ(clip.name, "open");
        unwrap(scene.pose(clip.id, Seconds(0.5)));
        EXPECT_THAT(scene.bounds().min, Near(glm::vec3(1.5, 0, 0), 1e-4f));
    }
}

TEST_F(Program, ClipsComeFromOtherFilesByTheirNames) {
    folder.write("door.fbx", square_fbx);
    folder.write("slam.fbx", square_fbx);
    ASSERT_EQ(run("sheet door.fbx --clips slam.fbx --directions 1 -o door.png"), 0) << err;
    EXPECT_EQ(document("door.json")["meta"]["frameTags"][1]["name"], "slam");
    EXPECT_EQ(run("sheet demo:boxes --clips slam.fbx -o no.png"), 1);
}

TEST_F(Program, AnObjFileFindsItsTextureHoweverItIsNamed) {
    constexpr Pixel green{20, 200, 60, 255};
    unwrap(save_png({{1, 1}, {green}}, folder.path / "textures/my paint.png"));
    folder.write("square.obj", as_windows_saves(square_obj));
    for (const std::string name : {"textures/my paint.png", R"(C:\Art\Textures\My Paint.PNG)", "/gone/my paint.png"}) {
        folder.write("square.mtl", as_windows_saves("newmtl paint\nKd 1 1 1\nmap_Kd " + name + "\n"));
        render("square.obj --look unlit --yaw 0 -o square.png");
        EXPECT_EQ(err, "");
        EXPECT_EQ(image("square.png").at(80, 45), green) << name;
    }
    EXPECT_EQ(run("render square.obj -o 'textures/my paint.png'"), 1);
    EXPECT_THAT(err, HasSubstr("one of the inputs"));
}

TEST_F(Program, ATriedImportRunsOnceAndLeavesNothingBehind) {
    const fs::path calls = folder.path / "calls.txt";
    const fs::path importer = folder.write(
        "importer",
        fmt::format("#!/bin/sh\necho \"$1 $3\" >>'{}'\nexec '{}' \"$@\"\n", calls.string(), TESSERA_PROGRAM));
    fs::permissions(importer, fs::perms::owner_all);
    const fs::path model = folder.write("a.obj", square_obj);
    EXPECT_EQ(unwrap(load_scene(model, {importer, true})).scene.triangle_count(), 2);
    const std::string expected = fmt::format("import {}\ntry-scene ", model.string());
    const std::string made = read_text(calls);
    ASSERT_THAT(made, testing::AllOf(testing::StartsWith(expected), testing::EndsWith(".glb\n")));
    EXPECT_FALSE(fs::exists(made.substr(expected.size(), made.size() - expected.size() - 1)));
}

TEST_F(Program, AnImporterThatCrashesIsAnError) {
    const fs::path importer = folder.write("importer", "#!/bin/sh\nkill -SEGV $$\n");
    fs::permissions(importer, fs::perms::owner_all);
    EXPECT_THAT(error_of(load_scene(folder.write("a.obj", square_obj), {importer})), HasSubstr("a.obj: it is damaged"));
    EXPECT_THAT(error_of(load_scene(folder.write("a.glb", GltfFile().glb()), {importer, true})),
                HasSubstr("a.glb: it is damaged"));
    folder.write("cut.fbx", square_fbx.substr(0, 500));
    EXPECT_EQ(run("info cut.fbx"), 1);
    EXPECT_THAT(err, HasSubstr("cut.fbx: "));
}

TEST_F(Program, ClipsHaveTheFramesAndLengthThatFfprobeFinds) {
    write_walk();
    for (const std::string name : {"-a $b'.gif", "-a $b'.mp4", "concat:a.webm"}) {
        const std::string quoted = fmt::format("\"./{}\"", std::regex_replace(name, std::regex("\\$"), "\\$"));
        render("walk.glb --scale 2 -o " + quoted);
        ASSERT_EQ(shell("ffprobe -v error -count_frames -show_streams -show_format -of json " + quoted), 0) << err;
        const json about = json::parse(out);
        EXPECT_EQ(about["streams"][0]["nb_read_frames"], "15") << name;
        EXPECT_EQ(about["streams"][0]["width"], 320);
        EXPECT_NEAR(std::stod(about["format"]["duration"].get<std::string>()), 0.5, 0.011) << name;
    }
}

TEST_F(Program, ATransparentGifHoldsItsFramesExactlyAndLeavesNoTrails) {
    folder.write("slab.toml", "version = 1\n[[node]]\nbox = {size = [3, 1, 0.2]}\n");
    for (const std::string output : {"turn.gif", "png/%d.png"})
        render("slab.toml --turntable 0.4 --fps 10 --transparent -o " + output);
    ASSERT_EQ(shell("ffmpeg -v error -i turn.gif -start_number 0 -pix_fmt rgba gif%d.png"), 0) << err;
    EXPECT_FALSE(fs::exists(folder.path / "gif4.png"));
    for (int frame = 0; frame < 4; ++frame) {
        Image decoded = image(fmt::format("gif{}.png", frame));
        std::ranges::replace_if(
            decoded.pixels, [](Pixel pixel) { return pixel.a == 0; }, Pixel());
        EXPECT_EQ(decoded, image(fmt::format("png/{}.png", frame))) << frame;
    }
    EXPECT_NE(image("png/0.png"), image("png/1.png"));
    EXPECT_EQ(read_text(folder.path / "png/0.png").at(25), 3) << "the colour type of an indexed PNG";
}

TEST_F(Program, AMissingOrDyingFfmpegLeavesTheOldVideo) {
    write_walk();
    folder.write("out/walk.mp4", "old");
    EXPECT_EQ(run("render walk.glb --size 64x64 -o out/walk.mp4", "PATH=$PWD/bin"), 1);
    EXPECT_THAT(err, HasSubstr("needs the ffmpeg program"));
    fs::permissions(folder.write("bin/ffmpeg", "#!/bin/sh\necho no space >&2; exit 1\n"), fs::perms::owner_all);
    EXPECT_EQ(run("render walk.glb --size 64x64 -o out/walk.mp4", "PATH=$PWD/bin"), 1);
    EXPECT_THAT(err, HasSubstr("ffmpeg failed: no space"));
    EXPECT_EQ(read_text(folder.path / "out/walk.mp4"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path / "out"), {}), 1);
}

}  // namespace
}  // namespace tessera::test
