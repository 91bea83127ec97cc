// Text and the overlay, which are drawn over the output of every mode.
#include "present/font.hpp"
#include "present/text_layout.hpp"
#include "support/rect.hpp"
#include "trixel_support.hpp"

namespace tessera::test {
namespace {

using Lettering = TrixelTest;
using Align = Text::Align;

/// Each letter with its column and row.
std::string laid_out(const Text& text) {
    std::string result;
    for (const auto& [letter, corner] : lay_out(text))
        result += fmt::format("{}{},{} ", letter == '\x7f' ? '#' : letter, corner.x, corner.y);
    return result;
}

Rect extent_of(const Image& image, Pixel color) {
    Rect extent;
    for (int index = 0; index < std::ssize(image.pixels); ++index) {
        const glm::ivec2 pixel(index % image.size.x, index / image.size.x);
        if (image.pixels[index] == color) extent = extent.joined({pixel, pixel + 1});
    }
    return extent;
}

TEST(Font, EveryPrintableCharacterAndTheBoxDiffer) {
    std::set<std::uint64_t> glyphs;
    for (int letter = ' '; letter <= 127; ++letter) glyphs.insert(glyph_dots(static_cast<char>(letter)));
    EXPECT_EQ(glyphs.size(), 96);
    EXPECT_EQ(glyph_dots(' '), 0);
    EXPECT_EQ(glyph_dots('\1'), glyph_dots('\x7f'));
}

TEST(Font, TextWrapsAlignsAndMarksWhatItLacks) {
    EXPECT_EQ(laid_out({.content = "ab cd e", .wrap = 4}), "a0,0 b6,0 c0,10 d6,10 e18,10 ");
    EXPECT_EQ(laid_out({.content = "abc", .wrap = 2}), "a0,0 b6,0 c0,10 ");
    EXPECT_EQ(laid_out({.content = "ab\r\nc", .horizontal = Align::end, .vertical = Align::center}),
              "a-11,-9 b-5,-9 c-5,1 ");
    EXPECT_EQ(laid_out({.content = "\ufeffa\u00e9\U0001f600\xffz"}), "a0,0 #6,0 #12,0 #18,0 z24,0 ");
}

TEST_F(Lettering, EachDotOfALetterIsDrawn) {
    unwrap(scene.add_node(
        {.text = Text{.content = "g", .size = 3, .color = red, .screen = glm::vec2(0.5), .offset = {-10, -20}}}));
    const Image image = draw();
    for (int dot = 0; dot < 45; ++dot) {
        EXPECT_EQ(image.at(70 + dot % 5 * 6 + 3, 52 + dot / 5 * 6 + 2) == red, (glyph_dots('g') >> dot & 1) != 0)
            << dot;
    }
}

TEST_F(Lettering, WorldTextFollowsItsNodeAndScreenTextStays) {
    const NodeId node =
        unwrap(scene.add_node({.transform = at({0, 4, 0}), .text = Text{.content = "H", .color = red}}));
    const Rect before = extent_of(draw(), red);
    EXPECT_EQ(before.min.x, pixel_of({0, 4, 0}).x);
    camera.target = camera.step_for({5, 3});
    EXPECT_EQ(extent_of(draw(), red), before.moved({-5, -3}));
    unwrap(
        scene.set_text(node, Text{.content = "H", .color = red, .horizontal = Align::end, .screen = glm::vec2(1, 0)}));
    EXPECT_EQ(extent_of(draw(), red).max.x, size.x);
}

TEST_F(Lettering, ScreenMarksLandOnTheirPixelsForOneFrame) {
    const Overlay::Style outline{red, Overlay::Space::screen};
    const Overlay::Style filled{red, Overlay::Space::screen, true};
    const auto count = [&] { return std::ranges::count(draw().pixels, red); };
    view.overlay().rectangle({10, 20, 0}, {30, 0, 0}, {0, 5, 0}, filled);
    EXPECT_EQ(extent_of(draw(), red), (Rect{{10, 20}, {40, 25}}));
    view.overlay().line({10, 20.5, 0}, {90, 50.5, 0}, outline);
    EXPECT_EQ(count(), 80);
    view.overlay().triangle({0, 0, 0}, {40, 0, 0}, {0, 20, 0}, filled);
    EXPECT_EQ(count(), 400);
    view.overlay().circle({80, 70, 0}, 30, filled);
    EXPECT_NEAR(count(), 2827, 15);
    view.overlay().circle({80, 70, 0}, 30, outline);
    EXPECT_NEAR(count(), 170, 6);  // The square root of 32 times the radius.
    EXPECT_EQ(count(), 0);
}

TEST_F(Lettering, WorldMarksLandOnTheirPointsInEveryMode) {
    const glm::vec3 point(1, 0.5, -2);
    view.overlay().circle(point, 1, {.color = red, .filled = true});
    const glm::ivec2 pixel = pixel_of(voxel_from_world(point));
    EXPECT_EQ(draw().at(pixel.x, pixel.y), red);

    const Camera lens = look_at({0, 3, 3}, {});
    for (const char* mode : {"mode=splat", "mode=forward"}) {
        View other = make_view(settings({mode}), {640, 360});
        other.overlay().circle(point, 0.1f, {.color = red, .filled = true});
        const Rect disc = extent_of(unwrap(other.render(scene, lens)), red);
        EXPECT_THAT(glm::vec2(disc.min + disc.max) / 2.0f, Near(glm::vec2(project(lens, other.size(), point)), 1.5f));
        other.overlay().line({0, 0, 0}, {0, 0, 99}, {red});  // It passes behind the camera.
        EXPECT_EQ(extent_of(unwrap(other.render(scene, lens)), red).size(), glm::ivec2(1, 180));
    }
}

}  // namespace
}  // namespace tessera::test
