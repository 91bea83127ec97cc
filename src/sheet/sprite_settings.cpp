#include <algorithm>
#include <utility>

#include "snapshot/scene_queries.hpp"
#include "tessera/sheet.hpp"

namespace tessera {
namespace {

/// An atlas of flat colours or gentle gradients, as against a picture. Its mipmaps would only mix its swatches.
bool is_swatches(const Image& image) {
    constexpr int largest_strip = 256;  // Pixels, for a palette with one for each colour.
    if (std::ssize(image.pixels) <= largest_strip) return true;
    const auto differ = [](Pixel a, Pixel b) {
        return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 12;
    };
    int samples = 0;
    int edges = 0;
    for (int y = 1; y < image.size.y; y += 1 + image.size.y / 61) {
        for (int x = 1; x < image.size.x; ++x, ++samples)
            edges += differ(image.at(x, y), image.at(x - 1, y)) || differ(image.at(x, y), image.at(x, y - 1)) ? 1 : 0;
    }
    return edges <= samples / 12;
}

}  // namespace

Settings sprite_settings(Settings look, const Scene& model) {
    const Settings usual;
    const auto prefer = [&](auto group, auto member, auto value) {
        if (look.*group.*member == usual.*group.*member) look.*group.*member = value;
    };
    const QueriedScene scene(model);
    const Image* checked = nullptr;
    const bool swatches = std::ranges::all_of(scene->items.in_order(), [&](const DrawItem* item) {
        const Image* texture = item->material->color_image.get();
        return !texture || std::exchange(checked, texture) == texture || is_swatches(*texture);
    });
    look.texture = {.smooth = false, .mipmaps = look.texture.mipmaps && !swatches};
    look.output.transparent = true;
    look.sky.backdrop = false;
    look.bloom.strength = look.shafts.strength = 0;
    prefer(&Settings::probe, &Settings::Probe::detail, 0.0f);
    prefer(&Settings::sun, &Settings::Sun::steps, 3);
    prefer(&Settings::sun, &Settings::Sun::azimuth, 8.0f);
    prefer(&Settings::sun, &Settings::Sun::color, glm::vec3(0.95f, 0.86f, 0.68f));
    prefer(&Settings::outline, &Settings::Outline::gap, 3.0f);
    prefer(&Settings::outline, &Settings::Outline::object, 0.15f);
    prefer(&Settings::posterize, &Settings::Posterize::bands, 16);
    prefer(&Settings::occlusion, &Settings::Occlusion::radius, 2);
    prefer(&Settings::occlusion, &Settings::Occlusion::steps, 1);
    prefer(&Settings::occlusion, &Settings::Occlusion::strength, 0.3f);
    prefer(&Settings::outline, &Settings::Outline::outer, Settings::Outline::Outer::tint);
    prefer(&Settings::outline, &Settings::Outline::creases, Settings::Outline::Creases::off);
    return look;
}

}  // namespace tessera
