// The functions that C++ and the shaders share, and other arithmetic that needs no device.
#include <random>

#include "gpu/free_list.hpp"
#include "look/color.shared.h"
#include "pipelines/splat/cubemap.shared.h"
#include "pipelines/splat/face_coverage.hpp"
#include "present/upscale.hpp"
#include "support.hpp"

namespace tessera::test {
namespace {

using glm::vec3;

vec3 random_direction(std::mt19937& random) {
    std::normal_distribution<float> normal;
    return glm::normalize(vec3{normal(random), normal(random), normal(random)});
}

TEST(Cubemap, FacesPointAsPublished) {
    const float s = 0.5f;
    const float t = -0.25f;
    const std::array<vec3, 6> published{{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    for (int face = 0; face < 6; ++face) {
        EXPECT_EQ(glsl::face_axes(face) * glsl::ray_through({288, 144}, 384), published[face]) << face;
        EXPECT_EQ(glsl::face_towards(published[face]), face);
    }
}

TEST(Cubemap, APointComesBackFromItsTexelAndChebyshevDistance) {
    EXPECT_THAT(glsl::face_axes(5) * glsl::point_at({96, 288}, 384, 0.1f / 8, 0.1f), Near(vec3(4, -4, -8), 1e-5f));
    std::mt19937 random(1);
    for (int trial = 0; trial < 1000; ++trial) {
        const vec3 point = random_direction(random) * 30.0f;
        const glm::mat3 axes = glsl::face_axes(glsl::face_towards(point));
        const float chebyshev = std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
        ASSERT_THAT(axes * glsl::point_at(glsl::texel_along(point * axes, 384), 384, 0.1f / chebyshev, 0.1f),
                    Near(point, 1e-4f));
    }
}

TEST(Cubemap, NormalsSurvivePacking) {
    EXPECT_EQ(glsl::unpack_normal(0), vec3(0, 0, 1));
    std::mt19937 random(2);
    for (int trial = 0; trial < 1000; ++trial) {
        const vec3 normal = random_direction(random);
        ASSERT_THAT(glsl::unpack_normal(glsl::pack_normal(normal)), Near(normal, 1e-4f));
    }
}

TEST(Cubemap, CoverageIsTheSeenTexelsAndNoMore) {
    const ViewVolume ahead{.edges = {{{-0.5, -0.25, 1}, {0.5, -0.25, 1}, {0.5, 0.25, 1}, {-0.5, 0.25, 1}}}, .start = 1};
    const Rect covered = face_coverage(ahead, 100);
    EXPECT_THAT(glm::vec2(covered.min), Near(glm::vec2(25, 37), 1));
    EXPECT_THAT(glm::vec2(covered.max), Near(glm::vec2(76, 63), 1));

    ViewVolume behind = ahead;
    for (vec3& edge : behind.edges) edge.z = -1;
    EXPECT_TRUE(face_coverage(behind, 100).empty());
    behind.apex = {0, 0, 3};  // From in front of the face, the camera looks back past the probe.
    EXPECT_EQ(face_coverage(behind, 100), (Rect{{0, 0}, {100, 100}}));
}

TEST(Color, OklabMatchesThePublishedValues) {
    const std::array<std::pair<vec3, vec3>, 4> published{{{{1, 1, 1}, {1, 0, 0}},
                                                          {{1, 0, 0}, {0.62796, 0.22486, 0.12585}},
                                                          {{0, 1, 0}, {0.86644, -0.23389, 0.17950}},
                                                          {{0, 0, 1}, {0.45201, -0.03246, -0.31153}}}};
    for (const auto& [linear, lab] : published) {
        EXPECT_THAT(glsl::oklab_from_linear(linear), Near(lab, 2e-5f));
        EXPECT_THAT(glsl::linear_from_oklab(lab), Near(linear, 1e-4f));
    }
}

TEST(Color, PosterizingRoundsLightnessAndWarmsTheLights) {
    const vec3 grey(0.7f * 0.7f * 0.7f);  // Its lightness is 0.7, or 22.4 bands.
    EXPECT_THAT(glsl::oklab_from_linear(glsl::posterize({32, 0.05f}, grey, glm::vec3(0))),
                Near(vec3(22.0 / 32, 0, 0.05 * 6 / 32), 1e-5f));
    EXPECT_NEAR(glsl::oklab_from_linear(glsl::posterize({32, 0}, grey, {-1.0f / 32, 0, 0})).x, 21.0 / 32, 1e-5);
}

TEST(Color, EveryDisplayLevelSurvivesPacking) {
    for (int level = 0; level < 256; ++level) {
        const double encoded = level / 255.0;
        const vec3 linear(encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
        ASSERT_EQ(std::lround(255 * glsl::display_from_linear(glsl::unpack_color(glsl::pack_color(linear)), 0).g),
                  level);
    }
}

TEST(Enlargement, IsByWholeNumbersUnlessClassic) {
    EXPECT_EQ(choose_enlargement({986, 555}, 555, true).internal_size, glm::ivec2(986, 555));
    EXPECT_EQ(choose_enlargement({1280, 720}, 555, true).internal_size, glm::ivec2(1280, 720));
    EXPECT_EQ(choose_enlargement({1921, 1080}, 555, true).internal_size, glm::ivec2(961, 540));
    EXPECT_EQ(choose_enlargement({3840, 2160}, 555, true).factor, glm::vec2(4));
    EXPECT_EQ(choose_enlargement({1280, 720}, 555, false).internal_size, glm::ivec2(987, 555));
}

TEST(FreeList, AlignsRangesAndJoinsThemAgain) {
    gpu::FreeList list(100);
    EXPECT_EQ(list.take(10, 1), 0);
    EXPECT_EQ(list.take(40, 16), 16);
    EXPECT_EQ(list.take(6, 2), 10);
    EXPECT_EQ(list.take(45, 1), std::nullopt);
    list.give_back(0, 10);
    list.give_back(16, 40);
    EXPECT_FALSE(list.unused());
    list.give_back(10, 6);
    EXPECT_TRUE(list.unused());
}

}  // namespace
}  // namespace tessera::test
