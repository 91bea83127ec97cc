// Each of these throws unless the value can be drawn.
#pragma once

#include "geometry/math.hpp"
#include "look/color.shared.h"
#include "support/failure.hpp"
#include "tessera/limits.hpp"
#include "tessera/scene.hpp"

namespace tessera {

inline void check(const Image& image) {
    if (!image.well_formed())
        fail("{} pixels do not make a {}x{} image", image.pixels.size(), image.size.x, image.size.y);
}

inline void check(const Shape& shape) {
    constexpr float largest = limits::shape_side;
    if (!glm::all(glm::greaterThan(shape.size, glm::vec3(0)) && glm::lessThanEqual(shape.size, glm::vec3(largest)))) {
        fail("a shape's size must be above 0 and at most {}", largest);
    }
    if (!(shape.taper >= 0 && shape.taper <= 1 && shape.cutaway >= 0 && shape.cutaway <= 1))
        fail("a shape's taper and cutaway must lie from 0 to 1");
    if (!(std::abs(shape.bend) <= largest)) fail("a shape's bend must be at most {}", largest);
    if (shape.kind < Shape::Kind::box || shape.kind > Shape::Kind::custom) fail("there is no such kind of shape");
}

inline void check(const Light& light) {
    const std::array numbers{light.color.r, light.color.g,    light.color.b,    light.intensity,
                             light.range,   light.inner_cone, light.outer_cone, light.radius};
    if (!all_finite(numbers) || std::ranges::min(numbers) < 0)
        fail("a light holds a number that is negative or not finite");
}

inline void check(const std::vector<ColorSwap>& swaps) {
    if (std::ssize(swaps) > glsl::most_swaps)
        fail("a node has {} colour swaps; the most is {}", swaps.size(), glsl::most_swaps);
}

inline void check(const Sprite& sprite) {
    constexpr int most = limits::image_side;
    if (sprite.sheet != glm::clamp(sprite.sheet, 1, most))
        fail("a sprite's sheet has from 1 to {} columns and rows", most);
    if (sprite.size != glm::clamp(sprite.size, 1, most)) fail("a sprite's size is from 1 to {} pixels", most);
    const int cells = sprite.sheet.x * sprite.sheet.y;
    if (sprite.first_frame < 0 || sprite.frames < 1 || sprite.frames > cells - sprite.first_frame)
        fail("a sprite cannot show {} frames from frame {} of a sheet of {}", sprite.frames, sprite.first_frame, cells);
    if (!all_finite(std::array{sprite.fps, sprite.pixel, sprite.pivot.x, sprite.pivot.y}) || sprite.fps < 0 ||
        sprite.pixel <= 0)
        fail("a sprite's pixel must be above 0, its fps at least 0, and its pivot finite");
}

inline void check(const Emitter& emitter) {
    constexpr int most = limits::emitter_particles;
    if (emitter.count < 0 || emitter.count > most)
        fail("an emitter cannot have {} particles; it takes 0 to {}", emitter.count, most);
    const glm::vec3 sum =
        emitter.area + emitter.velocity + emitter.spread + emitter.acceleration + emitter.lifetime + emitter.end_scale;
    if (!is_finite(sum) || emitter.lifetime < 0 || emitter.end_scale < 0)
        fail("an emitter's numbers must be finite, and its lifetime and end_scale at least 0");
}

inline void check(const Text& text) {
    if (text.size < 1 || text.size > limits::text_size)
        fail("text cannot have size {}; it takes 1 to {}", text.size, limits::text_size);
    if (text.wrap < 0) fail("text cannot wrap at {} letters", text.wrap);
}

inline void check(const Canvas& canvas) {
    constexpr int largest = limits::canvas_offset;
    const glm::ivec3 offsets(canvas.offset, canvas.distance);
    if (offsets != glm::clamp(offsets, -largest, largest))
        fail("a canvas's offset and distance must be within {}", largest);
}

}  // namespace tessera
