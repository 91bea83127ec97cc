#include <regex>

#include "gltf_file.hpp"
#include "support/text.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

// Every key, with a value that is not its default, as the writer lays it out.
constexpr std::string_view everything = R"(version = 1
look = "comic"
palette = "色 1.hex"
duration = 2.5

[settings]
sun.orbit = 0.3
sun.color = [1, 0.5, 0.1]
outline.outer = "tint"
shadow.hard = false

[[node]]
name = "say \"hi\" \\ \u000a"
position = [1, 2, 3]
rotation = [90, 0, 0]
scale = [2, 2, 2]
visible = false
entity = -2
model = "my models/é.glb"
animation = "none"
hide = ["square"]
outlines = { outer = false, inner = false, crease = false }
swaps = [
    { from = "#102030", to = "#405060", tolerance = 0.1 }
]
instances = [
    { position = [1, 0, 0] },
    { scale = [3, 3, 3] }
]

[[node]]
name = "things"
box = { size = [1, 2, 3], color = "#ff000080", emission = "#010203", unlit = true, ramp = ["#000000", "#ffffff"] }
shape = { kind = "tapered_box", size = [4, 5, 6], color = "#00ff00", bend = 1, taper = 0.25, cutaway = 0.1, glsl = "// x", visible = false, hollow = true, mirror_x = true, mirror_y = true, checkerboard = true, depth_color = true, xray = true, finest_level = 1, coarsest_level = 3 }
text = { content = "é", size = 3, color = "#0000ff", wrap = 9, horizontal = "center", vertical = "end", screen = [0.5, 1], offset = [1, -1] }
canvas = { offset = [2, 4], distance = 6 }
light = { kind = "spot", color = [1, 0.5, 0], intensity = 3, range = 9, shadows = false, radius = 0.2, inner_cone = 10, outer_cone = 30 }
sprite = { image = "a b.png", sheet = [2, 2], first_frame = 1, frames = 2, fps = 6, pixel = 0.1, pivot = [0, 0], color = "#808080", unlit = true, shadows = false, size = [1, 4] }
emitter = { count = 5, seed = 7, area = [1, 1, 1], lifetime = 2, velocity = [0, 1, 0], spread = [1, 0, 0], acceleration = [0, -1, 0], end_color = "#000000", end_scale = 0.5, drop = true }

[[node]]
name = "eye"
parent = "things"
look_at = [0, 0, -1]
camera = { fov = 40, height = 5 }
keys = [
    { position = [0, 0, 4] },
    { time = 2, position = [4, 0, 0], look_at = [0, 0, 0] }
]
smooth = false
)";

struct SceneFiles : testing::Test {
    SceneFiles() {
        std::filesystem::create_directory(folder.path / "my models");
        folder.write("my models/é.glb", GltfFile().glb());
        folder.write("色 1.hex", "102030\n");
        unwrap(save_png({{2, 2}, std::vector(4, Pixel{9, 9, 9, 255})}, folder.path / "a b.png"));
    }
    std::string saved_again(std::string_view text) {
        unwrap(save_scene_file(unwrap(read_scene_file(folder.write("in.toml", text))), folder.path / "out.toml"));
        return read_text(folder.path / "out.toml");
    }
    Result<LoadedScene> load(const std::string& text) {
        return load_scene(folder.write("場面 1.TOML", "version = 1\n" + text));
    }
    static Node find(const Scene& scene, const std::string& name) {
        for (const NodeId id : scene.nodes()) {
            if (unwrap(scene.node(id)).name == name) return unwrap(scene.node(id));
        }
        fail("there is no node {}", name);
    }

    Folder folder;
};

TEST_F(SceneFiles, EveryKeySurvivesALoadAndASave) {
    EXPECT_THAT(split(saved_again(everything), "\n"), testing::UnorderedElementsAreArray(split(everything, "\n")));
}

TEST_F(SceneFiles, EveryKindOfNodeIsBuilt) {
    LoadedScene loaded = unwrap(load_scene(folder.write("all.toml", everything)));
    EXPECT_EQ(loaded.look, "comic");
    EXPECT_THAT(loaded.settings, testing::IsSupersetOf({"sun.orbit=0.3", "palette.colors=#102030"}));
    const Node things = find(loaded.scene, "things");
    EXPECT_TRUE(things.mesh && things.shape && things.text && things.canvas && things.sprite->texture &&
                things.emitter);
    EXPECT_FLOAT_EQ(things.light->outer_cone, glm::radians(30.0f));
    EXPECT_FALSE(find(loaded.scene, "square").visible);
    unwrap(loaded.scene.pose(loaded.playing.at(0), Seconds(1)));
    const Camera camera = unwrap(loaded.scene.camera(loaded.cameras.at(0).node));
    EXPECT_THAT(camera.position, Near(vec3(2, 0, 2), 1e-5f));
    EXPECT_THAT(camera.forward(), Near(-glm::normalize(vec3(1, 0, 1)), 1e-5f));
    EXPECT_EQ(camera.height, 5);
}

TEST_F(SceneFiles, InstancesOfAModelStandWhereTheFileSaysAndKeepTheirMaterial) {
    GltfFile model;
    model.material() = json::parse(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}})");
    folder.write("red.glb", model.glb());
    const Scene scene = unwrap(load("[[node]]\nmodel = 'red.glb'\nposition = [0, 0, -9]\ninstances = [{position = [-4, "
                                    "0, 0]}, {position = [4, 0, 0], scale = 2}]\n"))
                            .scene;
    EXPECT_THAT(scene.bounds(), testing::FieldsAre(vec3(-5, -2, -9), vec3(6, 2, -9)));
    EXPECT_EQ(pixel_at(unwrap(make_view(unshaded()).render(scene, Camera())), Camera(), {4, 0, -9}), srgb({1, 0, 0}));
}

TEST_F(SceneFiles, ItReadsTheSameHoweverItWasTyped) {
    const std::string clean = saved_again(
        "version = 1\n[settings]\nsun.steps = 2\nhaze.start = 3.0\n[[node]]\nposition = [1.0, 2.0, 3.0]\ntext = {size "
        "= 4}\nlight = {kind = 'spot', color = '#ff0000'}\n");
    EXPECT_EQ(saved_again("\xef\xbb\xbfVersion = 1\r\n\r\n[Settings.Sun]\r\nSteps = 2.0\r\n[Settings.haze]\r\nstart = "
                          "3\r\n[[Node]]\r\nPosition = [1, 2, 3]\r\ntext.size = 4.0\r\nlight = {kind = 'Spot', color = "
                          "'#FF0000'}\r\n")
                  .size(),
              clean.size());
    EXPECT_EQ(unwrap(load("[[node]]\nmodel = 'my models\\é.glb'\n")).scene.triangle_count(), 2);
}

TEST_F(SceneFiles, AFaultNamesTheFileTheLineAndTheNearestName) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"[[node]]\npositon = [0, 0, 0]", "1.TOML: line 3: there is no key \"positon\" here; the nearest is position"},
        {"[[node]]\n\nshape = {kind = 'spere'}", "line 4: kind takes one of box, sphere"},
        {"[[node]]\nposition = [0, 0]", "line 3: position takes a list of 3 numbers"},
        {"[[node]]\nposition = [0, nan, 0]", "line 3: position takes a number"},
        {"[[node]]\ntext = {size = 1.5}", "line 3: size takes a whole number"},
        {"[[node]]\nname = 'tree'\n[[node]]\nparent = 'tre'",
         "line 4: no earlier node is named \"tre\"; the nearest is tree"},
        {"[[node]]\nmodel = 'gone.glb'", "gone.glb: No such file"},
        {"[[node]]\nmodel = '場面 1.TOML'", "in a circle"},
        {"look = '場面 1.TOML'", "in a circle"},
        {"[[node]]\nkeys = [{time = 1}, {time = 1}]", "line 2: the times of its keys must rise"},
        {"[settings]\nsun.orbt = 1", "line 3: there is no setting \"sun.orbt\"; the nearest is sun.orbit"},
        {"[settings]\nprobe.size = 5", "line 3: probe.size cannot be"},
        {"look = 'comc'", "line 2: there is no look \"comc\"; the nearest is comic"},
        {"[[node]\n", "line 2: "}};
    for (const auto& [text, message] : faults) EXPECT_THAT(error_of(load(text)), HasSubstr(message));
    EXPECT_THAT(error_of(load_scene(folder.write("new.toml", "version = 2"))), HasSubstr("reads up to 1"));
    EXPECT_THAT(error_of(load_scene(folder.write("bare.toml", ""))), HasSubstr("version = 1"));
}

TEST_F(SceneFiles, EverySettingSurvivesASaveAndALoad) {
    Settings changed;
    for (const SettingInfo& setting : describe_settings()) {
        const auto choices = split(setting.allowed);
        std::vector<std::string> others{"0.00123457",  "0.0123457",       "3",    "77",
                                        "0.1,0.2,0.3", "#102030,#405060", "true", "false"};
        others.insert(others.end(), choices.begin(), choices.end());
        std::erase(others, setting.value);
        others.emplace_back("2");
        std::erase(others, setting.value);
        EXPECT_TRUE(std::ranges::any_of(others, [&](const std::string& value) {
            return apply_setting(changed, setting.key + "=" + value).has_value();
        })) << setting.key;
    }
    unwrap(save_look(changed, folder.path / "mine.toml"));
    const auto read = describe_settings(unwrap(load_look(folder.path / "mine.toml")));
    for (std::size_t index = 0; const SettingInfo& setting : describe_settings(changed)) {
        EXPECT_EQ(read[index].value, setting.value) << setting.key;
        EXPECT_NE(setting.value, describe_settings()[index++].value) << setting.key;
    }
}

TEST_F(SceneFiles, ALookBuildsOnAnother) {
    const Settings settings = unwrap(load_look(
        folder.write("mine.toml", "version = 1\nlook = 'comic'\npalette = '色 1.hex'\nsettings.haze.start = 7\n")));
    EXPECT_EQ(settings.sun.steps, 1);
    EXPECT_EQ(settings.haze.start, 7);
    EXPECT_EQ(settings.palette.colors.size(), 1);
}

TEST_F(SceneFiles, TheManualsExampleLoadsAndItsTablesNameEveryKey) {
    const std::string manual = read_text(TESSERA_SOURCE "/docs/scenes.md");
    const std::size_t start = manual.find("```toml\n") + 8;
    EXPECT_EQ(unwrap(load_scene(folder.write("example.toml", manual.substr(start, manual.find("```", start) - start))))
                  .cameras.size(),
              1);
    const std::string text(everything.substr(everything.find("[[node]]")));
    const std::regex key("(\\w+) = ");
    for (auto match = std::sregex_iterator(text.begin(), text.end(), key); match != std::sregex_iterator(); ++match)
        EXPECT_NE(manual.find('`' + match->str(1) + '`'), std::string::npos) << match->str(1);
}

}  // namespace
}  // namespace tessera::test
