#include "modes.hpp"
#include "support/text.hpp"

namespace tessera::test {
namespace {

using namespace std::string_literals;

const Palette two{{255, 160, 0, 255}, {1, 2, 171, 255}};

struct PaletteFile : testing::Test {
    Result<Palette> read(const std::string& name, std::string_view bytes) {
        return load_palette(folder.write(name, bytes));
    }
    Folder folder;
};

TEST_F(PaletteFile, EveryTextFormatReadsTheSameHoweverItWasSaved) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.gpl", "GIMP Palette\nName: Été\nColumns: 2\n# two\n255 160   0\t夕日 7\n  1 2 171\n"},
        {"alpha.gpl", "GIMP Palette\nChannels: RGBA\n9 9 9 0 clear\n255 160 0 255 a\n1 2 171 128 b\n"},
        {"a.hex", "ffa000\n#0102ab\nffa000"},
        {"alpha.hex", "ffa000bb\n0102abff\n"},
        {"a.pal", "JASC-PAL\n0100\n2\n255 160 0\n1 2 171\n"},
        {"a.txt", "; Paint.NET\nffffa000\nff0102ab ; blue\n"},
        {"bare.txt", "ffffa000\nff0102ab\n"}};
    for (const auto& [name, text] : files) {
        std::string windows = "\xef\xbb\xbf";
        std::string upper;
        for (const char letter : text) {
            windows += letter == '\n' ? " \r\n\r\n" : std::string(1, letter);
            upper += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        for (const std::string& saved : {text, windows, upper, lower_case(text)})
            EXPECT_EQ(unwrap(read("色 " + name, saved)), two) << saved;
    }
}

TEST_F(PaletteFile, BinaryFormatsKeepTheirOrder) {
    const std::string triples = "\xff\xa0\0\1\2\xab\7\7\7"s + std::string(759, '\0');
    EXPECT_EQ(unwrap(read("a.ACT", triples + "\0\2\0\0"s)), two);
    EXPECT_EQ(unwrap(read("vga.pal", triples)).size(), 4);
    EXPECT_EQ(unwrap(read("a.pal", "RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\3\2\0\xff\xa0\0\0\1\2\xab\0"s)), two);
    unwrap(save_png({{4, 2}, {two[0], two[0], two[1], {}, two[0], two[0], two[1], {}}}, folder.path / "a.png"));
    EXPECT_EQ(unwrap(load_palette(folder.path / "a.png")), two);
}

TEST_F(PaletteFile, AFaultNamesTheFileTheLineAndTheCause) {
    EXPECT_THAT(error_of(read("a.gpl", "GIMP Palette\n\n1 2 300\n")),
                HasSubstr("a.gpl: line 3: \"1 2 300\" is not a colour"));
    EXPECT_THAT(error_of(read("a.hex", "ffa000\nfa0\n")), HasSubstr("line 2"));
    EXPECT_THAT(error_of(read("a.pal", "JASC-PAL\n0100\n3\n1 2 3\n")), HasSubstr("promises 3 colours, and has 1"));
    EXPECT_THAT(error_of(read("b.pal", "RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\3\x09\0\xff\xa0\0\0"s)),
                HasSubstr("ends after 1"));
    EXPECT_THAT(error_of(read("a.hex", "")), HasSubstr("no colours"));
}

TEST(Palette, TheNearestColourIsJudgedInOklab) {
    // By its 8-bit numbers this grey is nearer to black.
    EXPECT_EQ(nearest_color(unwrap(built_in_palette("INK2")), {130, 130, 130, 9}), (Pixel{0xf2, 0xea, 0xd6, 9}));
    EXPECT_THAT(error_of(built_in_palette("ink")), HasSubstr("ink2"));
}

TEST(Palette, ADerivedOneKeepsASmallPatchOfItsOwnColour) {
    Image picture{{100, 10}, std::vector<Pixel>(1000)};
    for (std::size_t index = 0; index < 990; ++index)
        picture.pixels[index] = {90, 150, static_cast<std::uint8_t>(230 + index % 9), 255};
    picture.pixels[990] = two[0];
    const Palette palette = unwrap(derive_palette({&picture, 1}, 2));
    EXPECT_THAT(palette, testing::ElementsAre(LooksLike(Pixel{90, 150, 234, 255}), two[0]));
    EXPECT_EQ(unwrap(derive_palette({&picture, 1}, 200)).size(), 10);
}

struct Matched : EveryMode {};
INSTANTIATE_TEST_SUITE_P(In, Matched, all_modes, mode_name);

TEST_P(Matched, EveryPixelIsInThePaletteAfterEveryEffect) {
    block({-4, 0, 0}, {4, 5, 1}, {255, 0, 0, 100});
    unwrap(
        scene.add_node({.text = Text{.content = "Hi", .color = {12, 200, 99, 180}}, .light = Light{.intensity = 9}}));
    const Settings with = settings(
        {"mode="s + GetParam(), "palette.colors=harbour16", "palette.dither=0.5", "haze.density=0.05", "haze.start=0"},
        "sunset");
    View view = make_view(with, {640, 360});
    view.overlay().circle({}, 4, {.color = {1, 2, 3, 200}, .filled = true});
    std::set<std::ptrdiff_t> used;
    for (const Pixel pixel : unwrap(view.render(scene, camera())).pixels)
        used.insert(std::ranges::find(with.palette.colors, pixel) - with.palette.colors.begin());
    EXPECT_GT(used.size(), 3);
    EXPECT_FALSE(used.contains(16));
}

TEST_P(Matched, DitherMixesTwoColoursInProportion) {
    const auto share_of_white = [&](const char* dither) {
        // A quarter of the way from black to white in OKLab. At this size, the dither's period is no whole number of
        // pixels.
        const Image image =
            draw(plain({"palette.colors=#000000,#ffffff", dither, "probe.size=300", "output.transparent=true"}));
        return static_cast<double>(std::ranges::count(image.pixels, Pixel{255, 255, 255, 255})) /
               static_cast<double>(std::ranges::count(image.pixels, 255, &Pixel::a));
    };
    unwrap(scene.remove(floor));
    block({-12, -1, -12}, {12, 0, 12}, {34, 34, 34, 255});
    EXPECT_EQ(share_of_white("palette.dither=0"), 0);
    EXPECT_NEAR(share_of_white("palette.dither=1"), 0.25, 0.03);
}

}  // namespace
}  // namespace tessera::test
