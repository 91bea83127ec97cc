#include <stb_image_write.h>
#include <webp/encode.h>

#include "gltf_file.hpp"

namespace tessera::test {
namespace {

using testing::ElementsAre;

constexpr Pixel grey{128, 128, 128, 255};
constexpr Pixel white{255, 255, 255, 255};
constexpr Pixel clear{};

struct GltfMaterial : testing::Test, GltfFile {
    /// The square's four quarters, row by row, or as seen from behind.
    std::vector<Pixel> quarters(std::vector<std::string> changes = {}, float side = 1) {
        changes.emplace_back("output.transparent=true");
        const Camera camera = look_at({0, 0, 3 * side}, {});
        const Image image = unwrap(make_view(unshaded(changes)).render(unwrap(load()).scene, camera));
        return {pixel_at(image, camera, {-0.5, 0.5, 0}), pixel_at(image, camera, {0.5, 0.5, 0}),
                pixel_at(image, camera, {-0.5, -0.5, 0}), pixel_at(image, camera, {0.5, -0.5, 0})};
    }

    json& use_texture(const Image& image = {{2, 2}, {red, green, blue, grey}}) {
        unwrap(save_png(image, folder.path / "swatch.png"));
        root["images"] = {{{"uri", "swatch.png"}}};
        root["samplers"] = {{{"magFilter", 9728}}};
        root["textures"] = {{{"source", 0}, {"sampler", 0}}};
        return material()["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", 0}};
    }
};

TEST_F(GltfMaterial, TexturesKeepTheirColoursAndOrientation) {
    use_texture();
    EXPECT_THAT(quarters(), ElementsAre(red, green, blue, grey));
}

TEST_F(GltfMaterial, WebpAndJpegAreDecoded) {
    use_texture();
    const std::array pixels{grey, blue, green, red};
    std::uint8_t* webp = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(&pixels[0].r, 2, 2, 8, &webp);
    root["textures"][0]["extensions"]["EXT_texture_webp"]["source"] =
        add("images", {{"bufferView", view({reinterpret_cast<char*>(webp), size})}});
    WebPFree(webp);
    EXPECT_THAT(quarters(), ElementsAre(grey, blue, green, red));

    stbi_write_jpg((folder.path / "grey.jpg").c_str(), 1, 1, 4, &grey, 100);
    root["textures"][0] = {{"source", add("images", {{"uri", "grey.jpg"}})}};
    EXPECT_THAT(quarters(), testing::Each(LooksLike(grey)));
}

TEST_F(GltfMaterial, TransformsAndWrapModesApply) {
    json& transform = use_texture()["extensions"]["KHR_texture_transform"];
    transform = {{"rotation", glm::half_pi<double>()}, {"offset", {0, 1}}};
    EXPECT_THAT(quarters(), ElementsAre(blue, red, grey, green));
    transform = {{"offset", {1, 0}}};
    EXPECT_THAT(quarters(), ElementsAre(red, green, blue, grey));
    root["samplers"][0]["wrapS"] = 33648;
    EXPECT_THAT(quarters(), ElementsAre(green, red, grey, blue));
    root["samplers"][0]["wrapS"] = 33071;
    EXPECT_THAT(quarters(), ElementsAre(green, green, grey, grey));
}

TEST_F(GltfMaterial, EmissionHasItsOwnUvSetAndStrength) {
    use_texture();
    primitive()["attributes"]["TEXCOORD_1"] = floats({1, 0, 0, 0, 1, 1, 0, 1}, "VEC2", 4);
    material() = json::parse(R"({"emissiveTexture": {"index": 0, "texCoord": 1}, "emissiveFactor": [0.25, 0.25, 0.25],
                                 "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
    EXPECT_THAT(quarters({"ambient.above=0,0,0", "ambient.below=0,0,0"}), ElementsAre(grey, blue, green, red));
}

TEST_F(GltfMaterial, VertexColoursMultiplyAndUnlitIgnoresLight) {
    primitive()["attributes"]["COLOR_0"] = floats({0.5, 1, 0, 0.5, 1, 0, 0.5, 1, 0, 0.5, 1, 0}, "VEC3", 4);
    material() = json::parse(
        R"({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 1, 1]}, "extensions": {"KHR_materials_unlit": {}}})");
    EXPECT_THAT(quarters({"ambient.above=0,0,0"}), testing::Each(LooksLike(srgb({0.25, 0.5, 0}))));
}

TEST_F(GltfMaterial, AlphaCutsOnlyWhenTheModeSaysSo) {
    use_texture({{2, 2}, {{255, 255, 255, 0}, {255, 255, 255, 100}, {255, 255, 255, 150}, white}});
    EXPECT_THAT(quarters(), testing::Each(white));
    material().update({{"alphaMode", "MASK"}, {"alphaCutoff", 0.7}});
    EXPECT_THAT(quarters(), ElementsAre(clear, clear, clear, white));
    material()["alphaMode"] = "BLEND";
    EXPECT_THAT(quarters(), testing::ElementsAre(Pixel{}, Pixel{255, 255, 255, 100}, Pixel{255, 255, 255, 150},
                                                 Pixel{255, 255, 255, 255}));
}

TEST_F(GltfMaterial, SidesAreLitByTheirOwnNormalsEvenWhenMirrored) {
    const auto lit_from = [&](float side) {
        return quarters({"ambient.above=0,0,0", "ambient.below=0,0,0", "sun.color=1,1,1", "sun.elevation=0",
                         side > 0 ? "sun.azimuth=0" : "sun.azimuth=180"},
                        side)[0];
    };
    for (const bool has_normals : {false, true}) {
        if (has_normals) primitive()["attributes"]["NORMAL"] = floats({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3", 4);
        for (const int scale : {1, -1}) {
            root["nodes"][0]["scale"] = {scale, 2, 1};
            for (const bool double_sided : {false, true}) {
                material()["doubleSided"] = double_sided;
                EXPECT_THAT(lit_from(1), LooksLike(white));
                EXPECT_THAT(lit_from(-1), LooksLike(double_sided ? white : clear));
            }
        }
    }
}

TEST_F(GltfMaterial, AMissingOrDamagedTextureIsAWarning) {
    use_texture();
    folder.write("swatch.png", "not a picture");
    EXPECT_THAT(unwrap(load()).warnings, ElementsAre(HasSubstr("\"swatch.png\" is left out: it is damaged")));
    root["images"][0]["uri"] = "gone.png";
    EXPECT_THAT(unwrap(load()).warnings, ElementsAre(HasSubstr("\"gone.png\" is left out: the file is missing")));
    EXPECT_THAT(quarters(), testing::Each(white));
}

}  // namespace
}  // namespace tessera::test
