#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "gltf_file.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

void expect_bounds(const Scene& scene, vec3 min, vec3 max) {
    EXPECT_THAT(scene.bounds().min, Near(min, 1e-3f));
    EXPECT_THAT(scene.bounds().max, Near(max, 1e-3f));
}

TEST(Gltf, NodesNestAndShareMeshes) {
    GltfFile file;
    file.root["nodes"] =
        json::parse(R"([{"translation": [10, 0, 0], "children": [1, 2]}, {"mesh": 0, "scale": [1, 3, 1]},
        {"mesh": 0, "matrix": [0,0,-1,0, 0,1,0,0, 1,0,0,0, 5,0,0,1]}, {"mesh": 0, "name": "not in the scene"}])");
    const Scene scene = unwrap(file.load()).scene;
    EXPECT_EQ(scene.triangle_count(), 4);
    expect_bounds(scene, {9, -3, -1}, {15, 3, 1});
}

TEST(Gltf, GpuInstancesAreDrawn) {
    GltfFile file;
    file.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.floats({4, 0, 0, 8, 0, 0}, "VEC3", 2);
    expect_bounds(unwrap(file.load()).scene, {3, -1, 0}, {9, 1, 0});
}

TEST(Gltf, StripsAndFansKeepTheirWinding) {
    for (const auto& [mode, order] : {std::pair(5, "\0\1\2\3"), std::pair(6, "\0\1\3\2")}) {
        GltfFile file;
        file.primitive()["mode"] = mode;
        file.primitive()["indices"] = file.accessor({order, 4}, 5121, "SCALAR", 4);
        const Camera camera{{0, 0, 3}};
        const Image image = unwrap(make_view(unshaded()).render(unwrap(file.load()).scene, camera));
        for (const vec3 point : {vec3(0.7, 0, 0), vec3(-0.7, 0, 0), vec3(0, 0.7, 0), vec3(0, -0.7, 0)}) {
            EXPECT_THAT(pixel_at(image, camera, point), LooksLike(srgb({1, 1, 1}))) << mode;
        }
    }
}

TEST(Gltf, AccessorsMayBeInterleavedQuantisedAndSparse) {
    GltfFile file;
    const int position = file.accessor(
        bytes_of<std::int16_t>({9, 9, -32768, 0, 0, 9, 9, 9, 32767, 0, 0, 9, 9, 9, 0, 16384, 0, 9, 9, 9, 0, 0, 0, 9}),
        5122, "VEC3", 4);
    file.root["bufferViews"].back()["byteStride"] = 12;
    json sparse{{"count", 1},
                {"indices", {{"bufferView", file.view("\3")}, {"componentType", 5121}}},
                {"values", {{"bufferView", file.view(bytes_of<std::int16_t>({0, 0, 8192}))}}}};
    file.root["accessors"][position].update({{"byteOffset", 4}, {"normalized", true}, {"sparse", sparse}});
    file.primitive()["attributes"]["POSITION"] = position;
    expect_bounds(unwrap(file.load()).scene, {-1, 0, 0}, {1, 0.5, 0.25});
}

TEST(Gltf, DracoIsDecoded) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const std::array<vec3, 3> corners{{{0, 0, 0}, {2, 0, 0}, {0, 3, 1}}};
    builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                      draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());

    GltfFile file;
    for (json& accessor : file.root["accessors"]) accessor.erase("bufferView");
    file.primitive()["attributes"].erase("TEXCOORD_0");
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.view({encoded.data(), encoded.size()})}, {"attributes", {{"POSITION", 0}}}};
    expect_bounds(unwrap(file.load()).scene, {0, 0, 0}, {2, 3, 1});
    file.root["bufferViews"].back()["byteLength"] = 12;
    EXPECT_THAT(error_of(file.load()), HasSubstr("Draco data is damaged"));
}

TEST(Gltf, MeshoptIsDecodedAndFiltered) {
    GltfFile file;
    const auto add_packed = [&](int accessor, const std::string& encoded, json about) {
        about.update(file.root["bufferViews"][file.view(encoded)]);
        file.root["accessors"][accessor]["bufferView"] = file.add(
            "bufferViews", {{"buffer", 1}, {"byteLength", 48}, {"extensions", {{"EXT_meshopt_compression", about}}}});
    };
    const std::array<float, 12> positions{0, 0, 0, 5, 0, 0, 0, 2, 0, 5, 2, 1};
    std::array<std::uint32_t, 12> filtered{};
    // The filter's form: a signed exponent in the top byte, here -8, over a signed mantissa.
    std::ranges::transform(positions, filtered.begin(),
                           [](float value) { return 0xf8000000U | (std::lround(value * 256) & 0xffffff); });
    std::string buffer(4096, '\0');
    auto* bytes = reinterpret_cast<unsigned char*>(buffer.data());
    add_packed(0, buffer.substr(0, meshopt_encodeVertexBuffer(bytes, buffer.size(), filtered.data(), 4, 12)),
               {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 4}, {"byteStride", 12}});
    const std::array<unsigned, 6> indices{0, 1, 2, 2, 1, 3};
    add_packed(2, buffer.substr(0, meshopt_encodeIndexBuffer(bytes, buffer.size(), indices.data(), 6)),
               {{"mode", "TRIANGLES"}, {"count", 6}, {"byteStride", 2}});
    file.root["accessors"][2]["componentType"] = 5123;
    file.root["buffers"][1] =
        json::parse(R"({"byteLength": 99999, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    file.root["extensionsRequired"] = {"EXT_meshopt_compression"};
    expect_bounds(unwrap(file.load()).scene, {0, 0, 0}, {5, 2, 1});
}

void animate(GltfFile& file, int node, const char* path, const char* interpolation, int output) {
    file.add("animations",
             {{"samplers",
               {{{"input", file.floats({0, 2}, "SCALAR", 2)}, {"output", output}, {"interpolation", interpolation}}}},
              {"channels", {{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}}}}});
}

TEST(Gltf, SkinsFollowTheirJointsAndIgnoreTheirNode) {
    GltfFile file;
    file.root["nodes"] = json::parse(
        R"([{"mesh": 0, "skin": 0, "translation": [99, 0, 0]}, {"children": [2]}, {"translation": [0, 1, 0]}])");
    file.root["scenes"][0]["nodes"] = {0, 1};
    file.add("skins", {{"joints", {1, 2}},
                       {"inverseBindMatrices", file.floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                                            1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
                                                           "MAT4", 2)}});
    file.primitive()["attributes"]["JOINTS_0"] =
        file.accessor(bytes_of<std::uint32_t>({256, 256, 256, 256}), 5121, "VEC4", 4);
    file.primitive()["attributes"]["WEIGHTS_0"] =
        file.floats({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0}, "VEC4", 4);
    animate(file, 2, "translation", "LINEAR", file.floats({0, 1, 0, 0, 9, 0}, "VEC3", 2));
    Scene scene = unwrap(file.load()).scene;
    expect_bounds(scene, {-1, -1, 0}, {1, 1, 0});
    unwrap(scene.pose(scene.animations()[0].id, Seconds(1)));
    expect_bounds(scene, {-1, -1, 0}, {1, 3, 0});
}

TEST(Gltf, MorphsStartAtTheirWeightsAndPlayEachInterpolation) {
    GltfFile file;
    file.primitive()["targets"] = {{{"POSITION", file.floats({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32}, "VEC3", 4)}}};
    file.root["meshes"][0]["weights"] = {0.5};
    animate(file, 0, "weights", "STEP", file.floats({0, 1}, "SCALAR", 2));
    animate(file, 0, "weights", "LINEAR", file.floats({0, 1}, "SCALAR", 2));
    animate(file, 0, "weights", "CUBICSPLINE", file.floats({0, 0, 0, 0, 1, 0}, "SCALAR", 6));
    Scene scene = unwrap(file.load()).scene;
    EXPECT_EQ(scene.bounds().max.z, 16);
    for (int index = 0; const float expected : {0.0f, 8.0f, 5.0f}) {
        unwrap(scene.pose(scene.animations()[index++].id, Seconds(0.5)));
        EXPECT_FLOAT_EQ(scene.bounds().max.z, expected);
    }
}

TEST(Gltf, CamerasIgnoreTheirNodesScale) {
    GltfFile file;
    file.root["cameras"] = json::parse(R"([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}])");
    file.root["nodes"][0].update(
        json::parse(R"({"camera": 0, "translation": [1, 2, 3], "scale": [5, 5, 5], "rotation": [0, 1, 0, 0]})"));
    const LoadedScene loaded = unwrap(file.load());
    const Camera camera = unwrap(loaded.scene.camera(loaded.cameras.at(0).node));
    EXPECT_EQ(camera.position, vec3(1, 2, 3));
    EXPECT_THAT(camera.forward(), Near(vec3(0, 0, 1), 1e-6f));
    EXPECT_EQ(camera.fov_y, 0.5f);
}

TEST(Gltf, TextFilesMayHaveABomAndAnyName) {
    GltfFile file;
    file.folder.write("d\u00e9p\u00f4t/a b+c.bin", file.binary);
    file.root["buffers"][0]["uri"] = "d%C3%A9p\u00f4t%2Fa%20b+c.bin";
    EXPECT_EQ(unwrap(load_scene(file.folder.write("\u6a21\u578b.GLTF", "\xef\xbb\xbf" + file.root.dump(1) + "\r\n")))
                  .scene.triangle_count(),
              2);
}

TEST(Gltf, LinesAreAWarning) {
    GltfFile file;
    file.primitive()["mode"] = 1;
    EXPECT_THAT(unwrap(file.load()).warnings, testing::ElementsAre(HasSubstr("points or lines")));
}

TEST(Gltf, FaultsNameTheFileThePlaceAndTheCause) {
    const std::vector<std::array<const char*, 3>> faults{
        {"/extensionsRequired", R"(["ACME_magic"])", "requires the extension ACME_magic"},
        {"/asset/version", R"("1.0")", "not glTF 2"},
        {"/nodes/0/children", "[0]", "node 0 is its own ancestor"},
        {"/nodes/0/mesh", "7", "node 0: there is no mesh 7"},
        {"/accessors/0/count", "5", "mesh 0: primitive 0: POSITION: accessor 0: its 5 elements run past"},
        {"/accessors/0/type", R"("VEC2")", "2 components where 3"},
        {"/bufferViews/0/byteOffset", "9999", "buffer view 0: it runs past the end"},
        {"/buffers/0/uri", R"("gone.bin")", "gone.bin"}};
    for (const auto& [place, value, message] : faults) {
        GltfFile file;
        file.root[json::json_pointer(place)] = json::parse(value);
        EXPECT_THAT(error_of(file.load()), testing::AllOf(HasSubstr("model.glb: "), HasSubstr(message)));
    }
}

TEST(Gltf, EveryTruncationIsAnError) {
    const GltfFile file;
    const std::string whole = file.glb();
    for (std::size_t size = 0; size < whole.size(); ++size)
        ASSERT_FALSE(load_scene(file.folder.write("cut.glb", whole.substr(0, size)))) << size;
}

}  // namespace
}  // namespace tessera::test
