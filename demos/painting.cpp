#include "demos/painting.hpp"

#include "look/colors.hpp"
#include "support/scatter.hpp"

namespace tessera::demos {
namespace {

using glm::ivec2;
using glm::vec2;
using glm::vec3;

constexpr Ramp bark{0x3b2530, 0x5c3a35, 0x83573c};

class Sheet {
public:
    explicit Sheet(ivec2 size)
        : size_(size), image_(painted(size * ivec2(painted_frames, 1), [](ivec2) { return Pixel(); })) {}

    /// Calls `paint(offset)` for the pixels within `reach` of `center`, and keeps what is not clear.
    template <class Paint>
    void dab(int frame, vec2 center, vec2 reach, Paint paint) {
        const ivec2 first = glm::max(center - reach, 0.0f);
        const ivec2 last = glm::min(ivec2(center + reach), size_ - 1);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const Pixel color = paint(vec2(x, y) + 0.5f - center);
                if (color.a > 0) image_.pixels[y * image_.size.x + frame * size_.x + x] = color;
            }
        }
    }

    void trunk(int frame, float top, float width, float lean) {
        const vec2 foot(static_cast<float>(size_.x) / 2, size_.y);
        dab(frame, foot, {foot.x, foot.y - top}, [&](vec2 at) {
            const float across = (at.x - lean * std::sin(at.y / 14)) / (width * (1 + 0.9f * std::exp(at.y / 4)));
            return std::abs(across) < 1
                       ? pick(bark, 0.45f - 0.45f * across + 0.5f * (noise(at * vec2(0.7, 0.12)) - 0.5f))
                       : Pixel();
        });
    }

    /// Clumps of leaves, lowest first, so that each one's dark underside lies on the light top of the one below.
    void crown(int frame, vec2 center, vec2 radii, int clumps, float clump_size, Ramp leaves) {
        for (int clump = 0; clump < clumps; ++clump) {
            const vec3 lots = scatter({clump, frame, clumps});
            const float height = 1 - 2 * (static_cast<float>(clump) + 0.5f) / static_cast<float>(clumps);
            const vec2 place(std::sqrt(1 - height * height) * std::sin(2.4f * static_cast<float>(clump) + lots.x),
                             height);
            const float size = clump_size * (0.7f + 0.6f * lots.y);
            dab(frame, center + place * radii, vec2(1.6f * size), [&](vec2 at) {
                const float tatter = noise((at + place * 40.0f) * vec2(0.4, 0.55), frame) - 0.5f;
                if (glm::length(at * vec2(0.85, 1.15)) > size * (1 + 0.6f * tatter)) return Pixel();
                return pick(leaves, 0.5f - glm::dot(place, vec2(0.14, 0.2)) - glm::dot(at, vec2(0.14, 0.36)) / size +
                                        0.3f * tatter);
            });
        }
    }

    Image finish() { return std::move(image_); }

private:
    ivec2 size_;
    Image image_;
};

}  // namespace

Pixel pick(Ramp ramp, float level) {
    const auto count = static_cast<float>(ramp.size());
    return from_hex(ramp.begin()[static_cast<int>(std::clamp(level * count, 0.0f, count - 1))]);
}

float noise(vec2 place, int seed) {
    const ivec2 cell = glm::floor(place);
    const vec2 eased = glm::smoothstep(vec2(0), vec2(1), glm::fract(place));
    const auto row = [&](int y) {
        return glm::mix(scatter({cell.x, y, seed}).x, scatter({cell.x + 1, y, seed}).x, eased.x);
    };
    return glm::mix(row(cell.y), row(cell.y + 1), eased.y);
}

Image paint_leafy_trees(Ramp leaves) {
    Sheet sheet({104, 112});
    for (int frame = 0; frame < painted_frames; ++frame) {
        const vec3 lots = scatter({frame, 1, 2});
        sheet.trunk(frame, 50, 3.4f, 5 * lots.x - 2.5f);
        sheet.crown(frame, {52, 48 + 6 * lots.z}, {26 + 10 * lots.y, 30 - 6 * lots.z}, 44, 9.5f, leaves);
    }
    return sheet.finish();
}

Image paint_bushes(Ramp leaves) {
    Sheet sheet({48, 28});
    for (int frame = 0; frame < painted_frames; ++frame)
        sheet.crown(frame, {24, 18}, {10 + 4 * scatter({frame, 0, 0}).x, 8}, 12, 6, leaves);
    return sheet.finish();
}

Image paint_pines() {
    Sheet sheet({64, 128});
    for (int frame = 0; frame < painted_frames; ++frame) {
        const int tiers = 6 + frame;
        sheet.trunk(frame, 90, 2.2f, 0);
        for (int tier = 0; tier < tiers; ++tier) {
            const float width = 5 + 2.9f * static_cast<float>(tiers - 1 - tier);
            sheet.dab(frame, {32, 112 - 11.5f * static_cast<float>(tier)}, {width + 3, 22}, [&](vec2 at) {
                const float across = at.x / width;
                const float hem = 5 * noise({at.x * 0.45f, tier}, frame) - 3 * across * across;
                if (at.y > hem ||
                    std::abs(across) >
                        std::pow((at.y + 21) / 22, 1.3f) * (0.85f + 0.3f * noise({at.y * 0.6f, tier}, frame)) ||
                    at.y < -21)
                    return Pixel();
                return pick(
                    {0x142c3a, 0x1c4745, 0x2b664b, 0x4a8c52, 0x7fb35c},
                    0.62f - 0.3f * across + (at.y - hem) * 0.045f + 0.35f * (noise(at * vec2(0.6, 0.25), tier) - 0.5f));
            });
        }
    }
    return sheet.finish();
}

Image paint_tufts(Ramp blades, Ramp flowers) {
    Sheet sheet({16, 14});
    for (int frame = 0; frame < painted_frames; ++frame) {
        for (int blade = 0; blade < 6; ++blade) {
            const vec3 lots = scatter({frame, blade, 5});
            const float height = 5 + 7 * lots.x;
            const float lean = (static_cast<float>(blade) - 2.5f) * 0.17f;
            const vec2 foot(8 + 8 * lean, 14);
            sheet.dab(frame, foot, {8, height}, [&](vec2 at) {
                const float up = -at.y / height;
                return std::abs(at.x - lean * height * up * up * 0.8f) < 1 - 0.45f * up ? pick(blades, up) : Pixel();
            });
            if (flowers.size() == 0 || blade % 2 == 1) continue;
            const Pixel petal = pick(flowers, static_cast<float>(frame) / painted_frames);
            sheet.dab(frame, foot + vec2(lean * 0.8f, -1) * height, vec2(2),
                      [&](vec2 at) { return glm::length(at) < 1.5f ? petal : Pixel(); });
        }
    }
    return sheet.finish();
}

Image paint_flames() {
    Sheet sheet({20, 28});
    for (int frame = 0; frame < painted_frames; ++frame) {
        sheet.dab(frame, {10, 21}, {10, 21}, [&](vec2 at) {
            const float heat = 1 - glm::length(at / vec2(8.5f + 0.2f * at.y, at.y < 0 ? 19 : 7)) +
                               (noise(at * vec2(0.4, 0.2), frame) - 0.5f) * (0.3f - 0.04f * at.y);
            return heat > 0 ? pick({0xd9432f, 0xf58a33, 0xffcf52, 0xfff6c8}, 1.25f * heat) : Pixel();
        });
    }
    return sheet.finish();
}

Image paint_puffs() {
    Sheet sheet({12, 12});
    for (int frame = 0; frame < painted_frames; ++frame) {
        const float radius = std::array{2.4f, 4.2f, 5.4f, 3.4f}[frame];
        sheet.dab(frame, {6, 6}, vec2(6), [&](vec2 at) {
            return glm::length(at) < radius ? pick({0xc3c0d4, 0xf4f1ee}, 0.75f - (at.y - at.x) / radius / 2) : Pixel();
        });
    }
    return sheet.finish();
}

}  // namespace tessera::demos
