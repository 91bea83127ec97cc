// The keys of a scene file, listed once for the reader and the writer. Each list calls `field(key, member)`.
#pragma once

#include "tessera/scene_file.hpp"

namespace tessera::scene_file {

constexpr int version = 1;

/// An angle that is held in radians and written in degrees.
struct Degrees {
    float& radians;
};

template <class Enum>
constexpr std::string_view names_of{};
template <>
inline constexpr std::string_view names_of<Shape::Kind> =
    "box, sphere, cylinder, ellipsoid, wing, prism, tapered_box, custom";
template <>
inline constexpr std::string_view names_of<Light::Kind> = "point, spot, directional";
template <>
inline constexpr std::string_view names_of<Text::Align> = "start, center, end";

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a member's name
#define TESSERA_FIELD(name) field(#name, value.name)

// clang-format off
void fields(SceneFile::Place& value, auto&& field) {
    TESSERA_FIELD(position); TESSERA_FIELD(rotation); TESSERA_FIELD(scale); TESSERA_FIELD(look_at);
}
void fields(SceneFile::Key& value, auto&& field) {
    TESSERA_FIELD(time); TESSERA_FIELD(height); TESSERA_FIELD(zoom);
    fields(static_cast<SceneFile::Place&>(value), field);
}
void fields(SceneFile::Box& value, auto&& field) {
    TESSERA_FIELD(size); TESSERA_FIELD(color); TESSERA_FIELD(emission); TESSERA_FIELD(unlit); TESSERA_FIELD(ramp);
}
void fields(SceneFile::Lens& value, auto&& field) {
    TESSERA_FIELD(fov); TESSERA_FIELD(height); TESSERA_FIELD(zoom); TESSERA_FIELD(focus);
}
void fields(SceneFile::Picture& value, auto&& field) {
    TESSERA_FIELD(image); TESSERA_FIELD(sheet); TESSERA_FIELD(first_frame); TESSERA_FIELD(frames); TESSERA_FIELD(fps);
    TESSERA_FIELD(pixel); TESSERA_FIELD(pivot); TESSERA_FIELD(color); TESSERA_FIELD(unlit); TESSERA_FIELD(shadows);
    TESSERA_FIELD(size);
}
void fields(Emitter& value, auto&& field) {
    TESSERA_FIELD(count); TESSERA_FIELD(seed); TESSERA_FIELD(area); TESSERA_FIELD(lifetime); TESSERA_FIELD(velocity);
    TESSERA_FIELD(spread); TESSERA_FIELD(acceleration); TESSERA_FIELD(end_color); TESSERA_FIELD(end_scale);
    TESSERA_FIELD(drop);
}
void fields(Shape& value, auto&& field) {
    TESSERA_FIELD(kind); TESSERA_FIELD(size); TESSERA_FIELD(color); TESSERA_FIELD(bend); TESSERA_FIELD(taper);
    TESSERA_FIELD(cutaway); TESSERA_FIELD(glsl); TESSERA_FIELD(visible); TESSERA_FIELD(hollow); TESSERA_FIELD(mirror_x);
    TESSERA_FIELD(mirror_y); TESSERA_FIELD(checkerboard); TESSERA_FIELD(depth_color); TESSERA_FIELD(xray);
    TESSERA_FIELD(finest_level); TESSERA_FIELD(coarsest_level);
}
void fields(Text& value, auto&& field) {
    TESSERA_FIELD(content); TESSERA_FIELD(size); TESSERA_FIELD(color); TESSERA_FIELD(wrap); TESSERA_FIELD(horizontal);
    TESSERA_FIELD(vertical); TESSERA_FIELD(screen); TESSERA_FIELD(offset);
}
void fields(Canvas& value, auto&& field) { TESSERA_FIELD(offset); TESSERA_FIELD(distance); }
void fields(Light& value, auto&& field) {
    TESSERA_FIELD(kind); TESSERA_FIELD(color); TESSERA_FIELD(intensity); TESSERA_FIELD(range); TESSERA_FIELD(shadows);
    TESSERA_FIELD(radius);
    field("inner_cone", Degrees{value.inner_cone});
    field("outer_cone", Degrees{value.outer_cone});
}
void fields(Outlines& value, auto&& field) { TESSERA_FIELD(outer); TESSERA_FIELD(inner); TESSERA_FIELD(crease); }
void fields(ColorSwap& value, auto&& field) { TESSERA_FIELD(from); TESSERA_FIELD(to); TESSERA_FIELD(tolerance); }
void fields(SceneFile::Item& value, auto&& field) {
    TESSERA_FIELD(name); TESSERA_FIELD(parent);
    fields(static_cast<SceneFile::Place&>(value), field);
    TESSERA_FIELD(visible); TESSERA_FIELD(entity); TESSERA_FIELD(model); TESSERA_FIELD(animation); TESSERA_FIELD(hide);
    TESSERA_FIELD(box); TESSERA_FIELD(shape); TESSERA_FIELD(text); TESSERA_FIELD(canvas); TESSERA_FIELD(light);
    TESSERA_FIELD(camera); TESSERA_FIELD(sprite); TESSERA_FIELD(emitter); TESSERA_FIELD(outlines); TESSERA_FIELD(swaps);
    TESSERA_FIELD(instances); TESSERA_FIELD(keys); TESSERA_FIELD(smooth);
}
/// But for its version, settings and nodes.
void fields(SceneFile& value, auto&& field) {
    TESSERA_FIELD(look); TESSERA_FIELD(palette); TESSERA_FIELD(duration); TESSERA_FIELD(scale);
}
// clang-format on

#undef TESSERA_FIELD

template <class T>
concept Record = requires(T value) {
    fields(value, [](const char*, auto&&) {});
};

}  // namespace tessera::scene_file
