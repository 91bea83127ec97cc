#include "support.hpp"

#include <fstream>
#include <glm/gtc/color_space.hpp>
#include <random>

namespace tessera {

void PrintTo(const Pixel& pixel, std::ostream* out) {
    *out << fmt::format("({}, {}, {}, {})", pixel.r, pixel.g, pixel.b, pixel.a);
}
void PrintTo(const Image& image, std::ostream* out) {
    *out << fmt::format("a {}x{} image", image.size.x, image.size.y);
}

}  // namespace tessera

namespace tessera::test {
namespace {

// The renderer goes before the tests end, so that the layers can still report what was leaked.
struct SharedRenderer : testing::Environment {
    void TearDown() override { renderer.reset(); }
    std::optional<Renderer> renderer;
};
auto* const shared = static_cast<SharedRenderer*>(testing::AddGlobalTestEnvironment(new SharedRenderer));

glm::vec2 focal_lengths(const Camera& camera, glm::ivec2 size) {
    return glm::vec2(1, -1) * (0.5f * static_cast<float>(size.y) / std::tan(camera.fov_y / 2));
}

}  // namespace

RendererOptions validated() {
    return {.on_validation_message = [](std::string_view message) { ADD_FAILURE() << message; }};
}

const Renderer& renderer() {
    if (!shared->renderer) shared->renderer = unwrap(Renderer::create(validated()));
    return *shared->renderer;
}

Settings settings(const std::vector<std::string>& changes, std::string_view base) {
    Settings chosen = unwrap(look(base));
    chosen.probe.size = 128;
    chosen.shadow.size = 1024;
    chosen.output.lines = 180;
    for (const std::string& change : changes) unwrap(apply_setting(chosen, change));
    return chosen;
}

Settings unshaded(std::vector<std::string> changes) {
    changes.insert(changes.begin(), {"sun.color=0,0,0", "ambient.above=1,1,1", "ambient.below=1,1,1",
                                     "posterize.bands=0", "posterize.warmth=0", "outline.object=0", "outline.crease=0",
                                     "haze.density=0", "shadow.hue_shift=0", "occlusion.strength=0", "world.scale=1"});
    return settings(changes);
}

View make_view(const Settings& with, glm::ivec2 size) { return unwrap(renderer().create_view({size, with})); }

NodeId add_box(Scene& scene, glm::vec3 center, glm::vec3 size, const Material& material) {
    const MeshId mesh = unwrap(scene.add_mesh(box_mesh(size, unwrap(scene.add_material(material)))));
    return unwrap(scene.add_node({.transform = {center}, .mesh = mesh}));
}

NodeId add_ball(Scene& scene, float radius, int rings, const Material& material) {
    Primitive ball{.material = unwrap(scene.add_material(material))};
    const auto columns = static_cast<std::uint32_t>(2 * rings);
    const float step = glm::pi<float>() / static_cast<float>(rings);
    for (int ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const glm::vec3 way = camera_rotation(step * static_cast<float>(column), step * static_cast<float>(ring)) *
                                  glm::vec3(0, 1, 0);
            ball.vertices.push_back({way * radius, way});
            const std::uint32_t here = ring * columns + column;
            const std::uint32_t next = ring * columns + (column + 1) % columns;
            if (ring < rings)
                ball.indices.insert(ball.indices.end(),
                                    {here, here + columns, next, next, here + columns, next + columns});
        }
    }
    return unwrap(scene.add_node({.mesh = unwrap(scene.add_mesh({{ball}}))}));
}

Material noise(Scene& scene, float repeats) {
    Image image{{256, 256}};
    std::mt19937 random(1);
    const auto level = [&] { return static_cast<std::uint8_t>(random()); };
    for (int index = 0; index < 256 * 256; ++index) image.pixels.push_back({level(), level(), level(), 255});
    const TextureId texture = unwrap(scene.add_texture({image}));
    return {
        .color_texture = {.texture = texture, .smooth = false, .mipmaps = false, .uv_transform = glm::mat3x2(repeats)},
        .unlit = true};
}

glm::vec3 ray_through(const Camera& camera, glm::ivec2 size, glm::vec2 pixel) {
    return camera.rotation * glm::vec3((pixel + 0.5f - 0.5f * glm::vec2(size)) / focal_lengths(camera, size), -1);
}

glm::ivec2 project(const Camera& camera, glm::ivec2 size, glm::vec3 point) {
    const glm::vec3 seen = glm::inverse(camera.rotation) * (point - camera.position);
    return glm::floor(0.5f * glm::vec2(size) + glm::vec2(seen) / -seen.z * focal_lengths(camera, size));
}

Pixel pixel_at(const Image& image, const Camera& camera, glm::vec3 point) {
    const glm::ivec2 pixel = project(camera, image.size, point);
    if (pixel != glm::clamp(pixel, glm::ivec2(0), image.size - 1)) fail("the point is off the picture");
    return image.at(pixel.x, pixel.y);
}

Pixel srgb(glm::vec3 linear) {
    const glm::vec<3, std::uint8_t> levels(glm::convertLinearToSRGB(linear) * 255.0f + 0.5f);
    return {levels.r, levels.g, levels.b, 255};
}

int difference(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Bounds covered(const Image& image) {
    Bounds bounds;
    for (int index = 0; index < std::ssize(image.pixels); ++index) {
        if (image.pixels[index].a > 0) bounds.include(glm::vec3(index % image.size.x, index / image.size.x, 0));
    }
    return bounds;
}

int count_different(const Image& a, const Image& b, int tolerance) {
    if (a.size != b.size) fail("the images differ in size");
    int count = 0;
    for (std::size_t index = 0; index < a.pixels.size(); ++index)
        count += difference(a.pixels[index], b.pixels[index]) > tolerance ? 1 : 0;
    return count;
}

void expect_reference(const Image& image, const std::string& name, int panels) {
    const Image reference = load_image(TESSERA_SOURCE "/tests/references/" + name).value_or(Image());
    // Drivers round edges and bands differently, and SwiftShader, which snaps vertices more coarsely, most of all.
    const double allowed = renderer().device_name().starts_with("llvmpipe") ? 0.005 : 0.05;
    const std::size_t area = image.pixels.size() / panels;
    std::vector<int> wrong(panels, reference.size == image.size ? 0 : static_cast<int>(area));
    for (std::size_t index = 0; index < image.pixels.size() && reference.size == image.size; ++index)
        wrong[index / area] += difference(image.pixels[index], reference.pixels[index]) > 2 ? 1 : 0;
    if (std::ranges::max(wrong) <= allowed * static_cast<double>(area)) return;
    unwrap(save_png(image, name));
    ADD_FAILURE() << fmt::format("{} differs in {} of {} pixels a panel", name, fmt::join(wrong, ", "), area);
}

Folder::Folder()
    : path(std::filesystem::temp_directory_path() / fmt::format("tessera-test-{:x}", std::random_device()())) {
    std::filesystem::create_directories(path);
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

std::filesystem::path Folder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << bytes;
    return path / name;
}

std::string read_text(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace tessera::test
