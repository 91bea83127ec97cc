#include "look/resolved_material.hpp"

#include <algorithm>

#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

/// Foliage is often exported as blended, for the sake of its soft edges. Pixel art cuts those.
bool has_wide_partial_alpha(const Image& image) {
    const int reach = std::min({3, image.size.x / 16, image.size.y / 16});
    const auto is_partial = [&](int x, int y) { return image.at(x, y).a > 16 && image.at(x, y).a < 240; };
    std::size_t wide = 0;
    for (int y = reach; y < image.size.y - reach; ++y) {
        for (int x = reach; x < image.size.x - reach; ++x) {
            if (is_partial(x, y) && is_partial(x - reach, y) && is_partial(x + reach, y) && is_partial(x, y - reach) &&
                is_partial(x, y + reach))
                ++wide;
        }
    }
    return wide > image.pixels.size() / 2000;
}

}  // namespace

ResolvedMaterial resolve(ResolvedMaterial material) {
    if (material.ramp.size() > limits::ramp_colors)
        fail("a ramp has {} colours; the most is {}", material.ramp.size(), limits::ramp_colors);
    if (!material.blend) return material;
    const Image* texture = material.color_image.get();
    const float greatest = texture ? static_cast<float>(std::ranges::max(texture->pixels, {}, &Pixel::a).a) / 255 : 1;
    material.has_solid = material.color.a * greatest >= solid_alpha;
    material.has_glass = !material.has_solid || (texture && has_wide_partial_alpha(*texture));
    return material;
}

}  // namespace tessera
