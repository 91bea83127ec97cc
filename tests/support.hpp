#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <tessera/tessera.hpp>

#include "support/failure.hpp"

namespace tessera {

void PrintTo(const Pixel& pixel, std::ostream* out);
void PrintTo(const Image& image, std::ostream* out);

}  // namespace tessera

namespace tessera::test {

using testing::HasSubstr;

inline constexpr Pixel red{255, 0, 0, 255};
inline constexpr Pixel green{0, 255, 0, 255};
inline constexpr Pixel blue{0, 0, 255, 255};

/// Shared by all tests. Any message from the validation layers fails the test that caused it.
const Renderer& renderer();
RendererOptions validated();

/// Small faces and maps, to keep the tests quick, then the given KEY=VALUE changes.
Settings settings(const std::vector<std::string>& changes = {}, std::string_view base = "default");
/// Nothing alters a surface's own colour.
Settings unshaded(std::vector<std::string> changes = {});
View make_view(const Settings& with = settings(), glm::ivec2 size = {320, 180});

NodeId add_box(Scene& scene, glm::vec3 center, glm::vec3 size, const Material& material = {});
/// A smooth ball on the origin, with `rings` bands of triangles. A negative radius turns it inside out.
NodeId add_ball(Scene& scene, float radius, int rings, const Material& material = {});

/// An unlit material whose neighbouring texels differ, so that any crawl shows.
Material noise(Scene& scene, float repeats);

glm::vec3 ray_through(const Camera& camera, glm::ivec2 size, glm::vec2 pixel);
glm::ivec2 project(const Camera& camera, glm::ivec2 size, glm::vec3 point);
Pixel pixel_at(const Image& image, const Camera& camera, glm::vec3 point);
/// An opaque pixel from linear RGB.
Pixel srgb(glm::vec3 linear);
int difference(Pixel a, Pixel b);
/// Round the pixels that are not clear.
Bounds covered(const Image& image);
int count_different(const Image& a, const Image& b, int tolerance = 0);

/// Compares each of `panels` bands of rows with a picture in tests/references. One that differs is saved in the working
/// folder.
void expect_reference(const Image& image, const std::string& name, int panels = 1);

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "(no error)" : result.error().message;
}

MATCHER_P2(Near, expected, tolerance, "") { return glm::distance(arg, decltype(arg)(expected)) <= tolerance; }
MATCHER_P(LooksLike, expected, testing::PrintToString(expected)) { return difference(arg, expected) <= 1; }

/// A new folder that is removed with this object.
struct Folder {
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::filesystem::path write(const std::string& name, std::string_view bytes) const;

    std::filesystem::path path;
};

std::string read_text(const std::filesystem::path& path);

}  // namespace tessera::test
