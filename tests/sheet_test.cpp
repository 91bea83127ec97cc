#include "program.hpp"

namespace tessera::test {
namespace {

using testing::ElementsAre;

/// A red body of 1 x 2 x 1 on the origin, with a blue hand on its +X side, seen from the front at 10 pixels a unit.
struct Sheets : testing::Test {
    Sheets() {
        root = unwrap(scene.add_node({.name = "root"}));
        body = add_box(scene, {0, 1, 0}, {1, 2, 1}, {.color = {1, 0, 0, 1}});
        hand = add_box(scene, {0.7, 1, 0}, glm::vec3(0.4f), {.color = {0, 0, 1, 1}, .emission = {0, 0, 1}});
        for (const NodeId part : {body, hand}) unwrap(scene.set_parent(part, root));
    }

    AnimationId slide(const std::string& name, NodeId node, std::vector<float> times, std::vector<float> places) {
        const AnimationId id = unwrap(
            scene.add_animation({name, {{.node = node, .times = std::move(times), .values = std::move(places)}}}));
        options.clips.push_back({id});
        return id;
    }
    void wave(const std::string& name = "wave") {
        slide(name, hand, {0, 0.25, 0.5}, {0.7, 1, 0, 0.7, 1.6, 0, 0.7, 1, 0});
    }

    Sheet draw() { return unwrap(draw_sheet(renderer(), scene, options)); }

    /// Pixels right of and above the pivot.
    static Pixel at(const Sheet& sheet, const Sheet::Frame& frame, glm::ivec2 offset, std::size_t variant = 0) {
        const glm::ivec2 pixel = sheet.pivot + glm::ivec2(offset.x, -1 - offset.y) - frame.corner;
        const Image& image = frame.images.at(variant);
        return pixel == glm::clamp(pixel, glm::ivec2(0), image.size - 1) ? image.at(pixel.x, pixel.y) : Pixel();
    }

    Scene scene;
    NodeId root, body, hand;
    SheetOptions options{.settings = unshaded({"output.transparent=true", "outline.outer=off", "outline.inner=off"}),
                         .directions = 1,
                         .yaw = 0,
                         .pitch = 0,
                         .density = 10};
    Folder folder;
};

TEST_F(Sheets, PutTheGroundOriginOnThePivotFromEverySide) {
    options.directions = 4;
    const Sheet sheet = draw();
    EXPECT_EQ(sheet.cell, glm::ivec2(18, 20));
    EXPECT_EQ(sheet.pivot, glm::ivec2(9, 20));
    std::vector<std::string> names;
    for (const Sheet::Tag& tag : sheet.tags) {
        names.push_back(tag.name);
        EXPECT_EQ(at(sheet, tag.frames.at(0), {-5, 0}), red);
        EXPECT_EQ(at(sheet, tag.frames.at(0), {-6, 0}), Pixel());
    }
    EXPECT_THAT(names, ElementsAre("S", "W", "N", "E"));
    EXPECT_EQ(at(sheet, sheet.tags[0].frames[0], {7, 10}), blue);
    EXPECT_EQ(at(sheet, sheet.tags[2].frames[0], {-7, 10}), blue);
}

TEST_F(Sheets, DropOnlyALoopsRepeatedFrame) {
    wave();
    slide("raise", hand, {0, 0.5}, {0.7, 1, 0, 0.7, 2.5, 0});
    slide("pose", hand, {0}, {0.7, 0.5, 0});
    const Sheet sheet = draw();
    EXPECT_EQ(sheet.tags.at(0).frames.size(), 6);
    EXPECT_EQ(sheet.tags.at(1).frames.size(), 7);
    EXPECT_EQ(sheet.tags.at(2).frames.size(), 1);
    EXPECT_TRUE(sheet.tags[0].loops && !sheet.tags[1].loops);
    EXPECT_EQ(at(sheet, sheet.tags[1].frames.back(), {7, 26}), blue);
    int milliseconds = 0;
    for (const Sheet::Frame& frame : sheet.tags[0].frames) milliseconds += frame.milliseconds;
    EXPECT_EQ(milliseconds, 500);
}

TEST_F(Sheets, RemoveRootMotionOnRequest) {
    slide("walk", root, {0, 0.5}, {0, 0, 0, 3, 0, 0});
    const Sheet moving = draw();
    EXPECT_EQ(at(moving, moving.tags[0].frames.back(), {30, 0}), red);
    options.in_place = true;
    const Sheet still = draw();
    EXPECT_EQ(still.cell.x, 18);
    EXPECT_EQ(still.tags[0].frames.back().images, still.tags[0].frames.front().images);
}

TEST_F(Sheets, KeepStillPartsStillAndEdgesHard) {
    wave();
    options = {.settings = sprite_settings({}, scene), .clips = options.clips, .cell = {48, 48}};
    const Sheet sheet = draw();
    const std::vector<Sheet::Frame>& frames = sheet.tags.at(0).frames;
    for (const Sheet::Frame& frame : frames) {
        for (const Pixel pixel : frame.images[0].pixels) ASSERT_THAT(pixel.a, testing::AnyOf(0, 255));
        for (int index = 0; index < 20 * 40; ++index) {
            const glm::ivec2 left_of_the_hand(-1 - index % 20, index / 20 - 6);
            ASSERT_EQ(at(sheet, frame, left_of_the_hand), at(sheet, frames[0], left_of_the_hand));
        }
    }
    EXPECT_NE(frames[0].images, frames[3].images);
}

TEST_F(Sheets, LetTheBodyMaskALayer) {
    options.directions = 4;
    options.layers = {{"hand", {hand}}};
    const Sheet sheet = draw();
    EXPECT_EQ(at(sheet, sheet.tags[1].frames[0], {0, 10}, 0), red);
    EXPECT_EQ(at(sheet, sheet.tags[1].frames[0], {0, 10}, 1), blue);
    EXPECT_EQ(at(sheet, sheet.tags[1].frames[0], {0, 2}, 1), Pixel());
    EXPECT_EQ(at(sheet, sheet.tags[3].frames[0], {0, 10}, 1), Pixel());
}

TEST_F(Sheets, HaveCompanionsWithKnownValues) {
    options.pitch = 30;
    options.settings.sun.color = glm::vec3(0.3f);
    options.settings.ambient.above = options.settings.ambient.below = glm::vec3(0.1f);
    options.companions = {Companion::normal, Companion::depth, Companion::unlit, Companion::emission,
                          Companion::shadow};
    options.bones = {hand};
    const Sheet sheet = draw();
    const Sheet::Frame& frame = sheet.tags[0].frames[0];
    EXPECT_LT(at(sheet, frame, {0, 5}, 0).r, 200);
    EXPECT_THAT(at(sheet, frame, {0, 5}, 1), LooksLike(Pixel{128, 64, 238, 255}));
    EXPECT_GT(at(sheet, frame, {0, 12}, 2).r, at(sheet, frame, {0, 0}, 2).r);
    EXPECT_EQ(at(sheet, frame, {0, 5}, 3), red);
    EXPECT_EQ(at(sheet, frame, {0, 5}, 4), (Pixel{0, 0, 0, 255}));
    EXPECT_EQ(at(sheet, frame, {7, 8}, 4), blue);
    EXPECT_EQ(at(sheet, frame, {0, 0}, 5).a, 255);
    EXPECT_EQ(at(sheet, frame, {-4, 17}, 5).a, 0);
    EXPECT_THAT(glm::vec2(frame.bones.at(0) - sheet.pivot), Near(glm::vec2(6.5, -9), 0.6f));
    options.normals_y_down = true;
    EXPECT_NEAR(at(sheet, draw().tags[0].frames[0], {0, 5}, 1).g, 191, 1);
}

TEST_F(Sheets, MakeTilesThatCoverEachPixelOnce) {
    scene = Scene();
    add_box(scene, {}, {2, 0, 2});
    for (const int width : {16, 36, 64}) {
        options = {.settings = sprite_settings({}, scene), .tile = width};
        const Sheet sheet = draw();
        for (int pixel = 0; pixel < width * width / 2; ++pixel) {
            int covers = 0;
            for (int tile = 0; tile < 9; ++tile) {
                const glm::ivec2 cell(tile % 3 - 1, tile / 3 - 1);
                const glm::ivec2 place((cell.x - cell.y) * width / 2, (cell.x + cell.y) * width / 4);
                const glm::ivec2 offset(pixel % width - width / 2, pixel / width - width / 4);
                covers += at(sheet, sheet.tags[0].frames[0], offset - place).a / 255;
            }
            ASSERT_EQ(covers, 1) << width << " " << pixel;
        }
    }
}

TEST_F(Sheets, GiveBackEveryFrameFromEveryLayout) {
    wave();
    options.directions = 4;
    const Sheet sheet = draw();
    for (const SheetFiles& files : {SheetFiles{},
                                    {.border = 2, .spacing = 3, .extrude = 1, .page_side = 80},
                                    {.packed = true, .extrude = 2},
                                    {.packed = true, .page_side = 50}}) {
        auto tag = sheet.tags.begin();
        int pages = 0;
        for (const fs::path& file : unwrap(save_sheet(sheet, folder.path / "hero.png", files))) {
            if (file.extension() != ".json") continue;
            ++pages;
            const json page = json::parse(read_text(file));
            const Image image = unwrap(load_image(folder.path / page["meta"]["image"].get<std::string>()));
            EXPECT_LE(std::max(image.size.x, image.size.y), files.page_side);
            for (const json& range : page["meta"]["frameTags"]) {
                ASSERT_EQ(range["name"], tag->name);
                for (int number = range["from"]; const Sheet::Frame& frame : (tag++)->frames) {
                    const json& place = page["frames"][number++];
                    const auto corner = [&](const char* key) {
                        return glm::ivec2(int{place[key]["x"]}, int{place[key]["y"]});
                    };
                    const glm::ivec2 origin = corner("frame") - corner("spriteSourceSize") + frame.corner;
                    const Image& own = frame.images[0];
                    for (int index = 0; index < std::ssize(own.pixels); ++index)
                        ASSERT_EQ(image.at(origin.x + index % own.size.x, origin.y + index / own.size.x),
                                  own.pixels[index]);
                }
            }
        }
        EXPECT_EQ(tag, sheet.tags.end());
        EXPECT_EQ(pages > 1, files.page_side < 100);
    }
}

TEST_F(Sheets, KeepNamesAsText) {
    const std::string name = "a\"<b>&\\\n../\xd0\xb1\xd0\xb5\xd0\xb3";
    wave(name);
    options.layers = {{"../../out", {hand}}};
    for (const fs::path& file : unwrap(save_sheet(draw(), folder.path / "a.png", {.godot = true, .tiled = true})))
        EXPECT_EQ(file.parent_path(), folder.path);
    EXPECT_EQ(json::parse(read_text(folder.path / "a.json"))["meta"]["frameTags"][0]["name"], name);
    EXPECT_THAT(read_text(folder.path / "a.tsx"), HasSubstr("type=\"a&#34;&#60;b&#62;&#38;\\ ../"));
    EXPECT_THAT(read_text(folder.path / "a.tres"), HasSubstr(R"("name": &"a\"<b>&\\\n../)"));
}

TEST_F(Sheets, SayWhatCellTheyNeed) {
    options.cell = {8, 8};
    EXPECT_THAT(error_of(draw_sheet(renderer(), scene, options)), HasSubstr("needs 18x20"));
}

TEST_F(Program, SheetsOfASetShareAScaleAndAPivot) {
    folder.write("crate.toml", "version = 1\n[[node]]\nbox = {size = 1}\nposition = [0, 0.5, 0]\n");
    folder.write("house.toml", "version = 1\n[[node]]\nbox = {size = 3}\nposition = [0, 1.5, 0]\n");
    EXPECT_EQ(run("sheet crate.toml gone.glb house.toml --validate --pixels-per-unit 8 --view front --directions 1 "
                  "--set outline.outer=off -o {name}.png"),
              1);
    EXPECT_EQ(document("crate.json")["meta"]["slices"], document("house.json")["meta"]["slices"]);
    EXPECT_EQ(2 * covered(image("crate.png")).half_size().x + 1, 8);
    EXPECT_EQ(2 * covered(image("house.png")).half_size().x + 1, 24);
}

}  // namespace
}  // namespace tessera::test
