#include "tessera/palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

struct BuiltIn {
    std::string_view name;
    std::initializer_list<std::uint32_t> colors;
};

// Ramps lean towards violet as they darken and towards yellow as they lighten.
// clang-format off
const std::array<BuiltIn, 5> built_ins{{
    {"meadow32", {0x16121f, 0x2b2640, 0x434360, 0x626a84, 0x8792a6, 0xb1bcc7, 0xdde3e0, 0xfffbee,
                  0x3f2329, 0x653a35, 0x8f5a42, 0xb98357, 0xdcae7e, 0xf3d6a8, 0x7c2640, 0xb93d43,
                  0xe46a45, 0xf5a13f, 0xfbdc62, 0x17363a, 0x24593f, 0x3f823f, 0x73ad45, 0xb4d466,
                  0x232f6b, 0x30579f, 0x4589cc, 0x7dbbe8, 0xb2e0f2, 0x3aa598, 0x7d4a92, 0xdb83a4}},
    {"harbour16", {0x1a1626, 0x3a3450, 0x666a82, 0xa0a9b5, 0xf6f1e2, 0x5a3433, 0x9a6244, 0xe0b083,
                   0xbb3e48, 0xee8a43, 0xf7d762, 0x285440, 0x64a54a, 0x2d4a8c, 0x4c92cf, 0xa6d8ec}},
    {"ember8", {0x170f26, 0x35204a, 0x612c5c, 0x9a3f5c, 0xcf6252, 0xf09654, 0xfccb7c, 0xfff3cf}},
    {"moss4", {0x14261f, 0x3c5e3e, 0x8aa85c, 0xe2ecb4}},
    {"ink2", {0x1d1a2b, 0xf2ead6}},
}};
// clang-format on

struct Sample {
    glm::vec3 lab;
    float weight;
};

float squared_distance(glm::vec3 a, glm::vec3 b) { return glm::dot(a - b, a - b); }

std::size_t nearest(std::span<const glm::vec3> centers, glm::vec3 lab) {
    return std::ranges::min_element(centers, {}, [&](glm::vec3 center) { return squared_distance(center, lab); }) -
           centers.begin();
}

/// Each next centre is the colour that those before it serve worst.
std::vector<glm::vec3> spread_centers(std::span<const Sample> samples, std::size_t count) {
    std::vector<glm::vec3> centers;
    std::vector<float> errors;
    for (const Sample& sample : samples) errors.push_back(sample.weight);
    while (centers.size() < std::min(count, samples.size())) {
        centers.push_back(samples[std::ranges::max_element(errors) - errors.begin()].lab);
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const Sample& sample = samples[index];
            errors[index] = std::min(errors[index], sample.weight * squared_distance(sample.lab, centers.back()));
        }
    }
    return centers;
}

/// One step of k-means.
void settle(std::vector<glm::vec3>& centers, std::span<const Sample> samples) {
    std::vector<glm::dvec4> sums(centers.size(), glm::dvec4(0));
    for (const Sample& sample : samples) sums[nearest(centers, sample.lab)] += glm::vec4(sample.lab, 1) * sample.weight;
    for (std::size_t index = 0; index < centers.size(); ++index) {
        if (sums[index].w > 0) centers[index] = sums[index] / sums[index].w;
    }
}

}  // namespace

void ColorCensus::add(const Image& picture) {
    for (std::span<const Pixel> rest = picture.pixels; !rest.empty();) {
        const auto run = take_run(rest);
        if (run.front().a >= 128) counts_[to_hex(run.front())] += run.size();
        has_clear_ |= run.front().a < 128;
    }
}

void ColorCensus::add(const ColorCensus& other) {
    for (const auto& [hex, count] : other.counts_) counts_[hex] += count;
    has_clear_ |= other.has_clear_;
}

Palette ColorCensus::palette(std::size_t count) const {
    constexpr int steps = 8;
    // By area alone, a wide sky would take the colours that a small red door needs.
    std::vector<Sample> samples;
    for (const auto& [hex, pixels] : std::map(counts_.begin(), counts_.end()))
        samples.push_back({to_oklab(from_hex(hex)), std::sqrt(static_cast<float>(pixels))});
    std::vector<glm::vec3> centers = spread_centers(samples, count);
    for (int step = 0; step < steps; ++step) settle(centers, samples);
    std::ranges::stable_sort(centers, {}, [](glm::vec3 lab) { return lab.x; });
    Palette palette;
    for (const glm::vec3 lab : centers) palette.push_back(to_pixel(glsl::linear_from_oklab(lab)));
    palette.erase(std::unique(palette.begin(), palette.end()), palette.end());
    return palette;
}

std::unordered_map<std::uint32_t, std::uint8_t> ColorCensus::matches(const Palette& palette) const {
    std::vector<glm::vec3> labs;
    std::ranges::transform(palette, std::back_inserter(labs), to_oklab);
    std::unordered_map<std::uint32_t, std::uint8_t> places;
    for (const auto& [hex, count] : counts_)
        places[hex] = static_cast<std::uint8_t>(nearest(labs, to_oklab(from_hex(hex))));
    return places;
}

std::vector<std::string> built_in_palette_names() {
    std::vector<std::string> names;
    for (const BuiltIn& palette : built_ins) names.emplace_back(palette.name);
    return names;
}

Result<Palette> built_in_palette(std::string_view name) {
    return guarded([&] {
        const auto* found = std::ranges::find(built_ins, lower_case(name), &BuiltIn::name);
        if (found == built_ins.end())
            fail("there is no palette \"{}\"; those built in are {}", name, fmt::join(built_in_palette_names(), ", "));
        Palette palette;
        std::ranges::transform(found->colors, std::back_inserter(palette), from_hex);
        return palette;
    });
}

Result<Palette> derive_palette(std::span<const Image> pictures, int count) {
    return guarded([&] {
        if (count < 1 || count > static_cast<int>(largest_palette))
            fail("a palette cannot have {} colours; it takes 1 to {}", count, largest_palette);
        ColorCensus census;
        for (const Image& picture : pictures) census.add(picture);
        Palette palette = census.palette(static_cast<std::size_t>(count));
        if (palette.empty()) fail("there is no opaque pixel to derive a palette from");
        return palette;
    });
}

Pixel nearest_color(const Palette& palette, Pixel pixel) {
    if (palette.empty()) return pixel;
    std::vector<glm::vec3> labs;
    std::ranges::transform(palette, std::back_inserter(labs), to_oklab);
    Pixel found = palette[nearest(labs, to_oklab(pixel))];
    found.a = pixel.a;
    return found;
}

}  // namespace tessera
