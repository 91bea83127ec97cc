#include "trixel_support.hpp"

namespace tessera::test {
namespace {

using Entries = std::vector<std::pair<std::string, std::string>>;

std::string words(std::initializer_list<int> values) {
    return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}
std::string sized(const std::string& text) { return words({static_cast<int>(text.size())}) + text; }
std::string dictionary(const Entries& entries = {}) {
    std::string bytes = words({static_cast<int>(entries.size())});
    for (const auto& [key, value] : entries) bytes += sized(key) + sized(value);
    return bytes;
}
std::string chunk(const std::string& id, const std::string& body) {
    return id + words({static_cast<int>(body.size()), 0}) + body;
}

/// A model of 3 x 4 x 5 with one voxel, which from its pivot is at (1, -2, 0).
std::string one_voxel(char color) {
    return chunk("SIZE", words({3, 4, 5})) + chunk("XYZI", words({1}) + std::string{2, 0, 2, color});
}
std::string transform(int id, int child, const std::vector<Entries>& keys = {{}}, const Entries& attributes = {},
                      int layer = -1) {
    std::string body = words({id}) + dictionary(attributes) + words({child, -1, layer, static_cast<int>(keys.size())});
    for (const Entries& key : keys) body += dictionary(key);
    return chunk("nTRN", body);
}
std::string shape(int id) { return chunk("nSHP", words({id, 0, 1, 0, 0})); }

struct VoxFile : TrixelTest {
    static std::string file(const std::string& chunks, int version = 150) {
        return "VOX " + words({version}) + "MAIN" + words({0, static_cast<int>(chunks.size())}) + chunks;
    }
    Result<LoadedScene> load(const std::string& chunks, int version = 150) {
        return load_scene(folder.write("model.VOX", file(chunks, version)));
    }
    /// Given by its cell in the file's own axes.
    static Cube cube(glm::dvec3 cell, Pixel color) { return {{-cell.y - 1, cell.x, cell.z}, color}; }

    Folder folder;
};

TEST_F(VoxFile, WithoutAPaletteHasMagicaVoxels) {
    for (const auto& [index, color] : std::map<int, Pixel>{{1, {255, 255, 255, 255}},
                                                           {2, {255, 255, 204, 255}},
                                                           {215, {0, 0, 51, 255}},
                                                           {218, {187, 0, 0, 255}},
                                                           {226, {0, 238, 0, 255}},
                                                           {255, {17, 17, 17, 255}}}) {
        scene = unwrap(load(one_voxel(static_cast<char>(index)) + chunk("rLIT", "unknown"))).scene;
        EXPECT_EQ(wrong_pixels({cube({1, -2, 0}, color)}), 0) << index;
    }
}

TEST_F(VoxFile, PaletteAndMaterialsApplyByColourIndex) {
    std::string palette(1024, '\0');
    palette.replace(8, 4, "\x10\x20\x30\xff");
    const auto read = [&](const std::string& material) {
        scene = unwrap(load(one_voxel(3) + material + chunk("RGBA", palette), 200)).scene;
        return unwrap(scene.voxel(unwrap(scene.node(scene.nodes().back())).voxels, 0));
    };
    EXPECT_EQ(read("").color, (Pixel{16, 32, 48, 255}));
    EXPECT_EQ(read(chunk("MATL", words({3}) + dictionary({{"_type", "_emit"}, {"_emit", "0.5"}}))).glow, 255);
    EXPECT_EQ(read(chunk("MATL", words({3}) + dictionary({{"_type", "_glass"}, {"_alpha", "0.5"}}))).color.a, 155);
    EXPECT_EQ(read(chunk("MATT", words({3, 2, 0x3f800000, 0}))).color.a, 55);
    EXPECT_EQ(read(chunk("MATL", words({256}) + dictionary({{"_type", "_emit"}, {"_emit", "1"}}))).glow, 0);
}

TEST_F(VoxFile, InstancesTurnMirrorAndHide) {
    constexpr Pixel white{255, 255, 255, 255};
    scene =
        unwrap(load(one_voxel(1) + transform(0, 1, {{{"_t", "0 0 3"}}}) + chunk("nGRP", words({1, 0, 4, 2, 3, 4, 5})) +
                    transform(2, 9, {{{"_r", "17"}, {"_t", "4 0 0"}}}) +  // x = -y, y = x
                    transform(3, 9, {{{"_r", "20"}}}) +                   // x = -x
                    transform(4, 9, {{}}, {{"_hidden", "1"}}) + transform(5, 9, {{}}, {}, 7) + shape(9) +
                    chunk("LAYR", words({7}) + dictionary({{"_hidden", "1"}}) + words({-1}))))
            .scene;
    EXPECT_EQ(scene.voxel_count(), 2);
    EXPECT_EQ(wrong_pixels({cube({5, 1, 3}, white), cube({-2, -2, 3}, white)}), 0);
}

TEST_F(VoxFile, ModelsPlayAsFramesWithOrWithoutAGraph) {
    const std::string swaps = transform(0, 1) + chunk("nSHP", words({1, 0, 2, 0}) + dictionary({{"_f", "0"}}) +
                                                                  words({1}) + dictionary({{"_f", "1"}}));
    for (const std::string& rest : {chunk("PACK", words({2})), swaps}) {
        scene = unwrap(load(one_voxel(1) + one_voxel(2) + rest)).scene;
        for (int frame = 0; frame < 9; ++frame) {
            unwrap(scene.pose(scene.animations().at(0).id, Seconds(frame / 30.0)));
            const std::uint8_t blue = frame / 3 % 2 == 0 ? 255 : 204;
            EXPECT_EQ(wrong_pixels({cube({1, -2, 0}, {255, 255, blue, 255})}), 0) << frame;
        }
    }
}

TEST_F(VoxFile, TransformKeysSlideAndHoldTheirRotation) {
    scene = unwrap(load(one_voxel(1) + transform(0, 1, {{}, {{"_f", "10"}, {"_t", "8 0 0"}, {"_r", "17"}}}) + shape(1)))
                .scene;
    unwrap(scene.pose(scene.animations().at(0).id, Seconds(0.5)));
    EXPECT_EQ(wrong_pixels({cube({5, -2, 0}, {255, 255, 255, 255})}), 0);
}

TEST_F(VoxFile, FaultsAreNamed) {
    EXPECT_THAT(error_of(load(one_voxel(1) + transform(0, 0))), HasSubstr("node 0 is its own ancestor"));
    EXPECT_THAT(error_of(load(one_voxel(1) + transform(0, 4))), HasSubstr("there is no node 4"));
    EXPECT_THAT(error_of(load(one_voxel(1) + transform(0, 1, {{{"_r", "0"}}}))),
                HasSubstr("model.VOX: nTRN chunk at byte 64: 0 is not a rotation"));
    EXPECT_THAT(error_of(load("")), HasSubstr("no models"));
    const std::string whole = file(one_voxel(1) + transform(0, 1) + shape(1));
    for (std::size_t length = 0; length < whole.size(); ++length)
        ASSERT_FALSE(load_scene(folder.write("cut.vox", whole.substr(0, length))));
}

}  // namespace
}  // namespace tessera::test
